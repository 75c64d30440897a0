import { getDiaperStatement, listDiaperYears } from '@server/modules/billing/receipts/diaper-statement';
import { issueReceipt, listReceipts } from '@server/modules/billing/receipts/issue-receipt';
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
  issueReceipt,
  listReceipts,
  listDiaperYears,
  getDiaperStatement,
];
