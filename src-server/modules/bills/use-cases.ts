import { exportBalances } from './export-balances';
import { exportInvoices } from './export-invoices';
import { exportJournal } from './journal/export-journal';
import { listBalances } from './list-balances';
import { listInvoices } from './list-invoices';
import { listPayments } from './list-payments';
import { previewReissue } from './preview-reissue';
import { getInvoicePdf } from './print-invoice';
import { getInvoice } from './read-invoice';
import { getLedger } from './read-ledger';
import { getUserAccounts } from './read-user-accounts';
import {
  getCommissionPdf,
  getFacilityInvoicePdf,
  listCommissionStatements,
  listFacilityInvoices,
} from './statements';
import { verifyBooks } from './verify-books';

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
