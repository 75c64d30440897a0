import { exportBalances } from '../ledger/export-balances';
import { exportInvoices } from './export-invoices';
import { exportJournal } from '../journal/export-journal';
import { listBalances } from '../ledger/list-balances';
import { listInvoices } from './list-invoices';
import { listPayments } from '../ledger/list-payments';
import { previewReissue } from './preview-reissue';
import { getInvoicePdf } from './print-invoice';
import { getInvoice } from './read-invoice';
import { getLedger } from '../ledger/read-ledger';
import { getUserAccounts } from '../ledger/read-user-accounts';
import {
  getCommissionPdf,
  getFacilityInvoicePdf,
  listCommissionStatements,
  listFacilityInvoices,
} from '../statements/statements';
import { verifyBooks } from '../verify/verify-books';

export const billsUseCases = [
  ...listInvoices,
  getInvoice,
  getInvoicePdf,
  previewReissue,
  ...listBalances,
  ...listPayments,
  getLedger,
  getUserAccounts,
  exportInvoices,
  exportBalances,
  ...listCommissionStatements,
  getCommissionPdf,
  ...listFacilityInvoices,
  getFacilityInvoicePdf,
  exportJournal,
  verifyBooks,
];
