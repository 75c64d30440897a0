import { distributions } from './distributions/list-distributions';
import { getSheet } from './distributions/read-sheet';
import { exportTotals, getPickingList, getTotals } from './distributions/read-totals';
import { saveSheet } from './distributions/save-sheet';
import { getRecipient } from './read-recipient';

export const logisticsUseCases = [
  getRecipient,
  getSheet,
  saveSheet,
  getTotals,
  exportTotals,
  getPickingList,
  ...distributions,
];
