import { updateOwnBilling } from './own-billing';
import { getOwnPerson, updateOwnPerson } from './own-people';
import { getOwnBills } from './read-bills';
import { getContractOfDetail, getOwnCalendar, getOwnContract, getOwnOffer } from './read-contract';
import { getHome } from './read-home';
import { getOwnInvoice, getOwnInvoicePdf } from './read-invoice';

export const personalUseCases = [
  getHome,
  getOwnContract,
  getContractOfDetail,
  getOwnCalendar,
  getOwnOffer,
  updateOwnBilling,
  getOwnPerson,
  updateOwnPerson,
  getOwnBills,
  getOwnInvoice,
  getOwnInvoicePdf,
];
