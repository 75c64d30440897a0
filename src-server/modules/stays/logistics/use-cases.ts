import { distributions } from './distributions/list-distributions';
import { getSheet } from './distributions/read-sheet';
import { exportTotals, getPickingList, getTotals } from './distributions/read-totals';
import { saveSheet } from './distributions/save-sheet';
import { getRecipient } from './read-recipient';
import { getDeliveryNote } from './shipments/delivery-note';
import { getOwnShipments, shipments } from './shipments/list-shipments';
import { cancelOrder, orderGoods } from './shipments/order-goods';
import { receiveGoods, undoReceipt } from './shipments/receive-goods';
import { shipGoods } from './shipments/ship-goods';

export const logisticsUseCases = [
  getRecipient,
  getSheet,
  saveSheet,
  getTotals,
  exportTotals,
  getPickingList,
  ...distributions,
  ...shipments,
  orderGoods,
  shipGoods,
  receiveGoods,
  undoReceipt,
  cancelOrder,
  getDeliveryNote,
  getOwnShipments,
];
