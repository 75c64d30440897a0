import { listDebitItems, listDebitRequests } from './list-debits';
import { listMandates, setMandateStatus } from './mandates';
import { previewDebits, requestDebits } from './request-debits';
import { getDebitFile, withdrawDebits } from './sent-requests';
import { getDebitSettings, saveDebitSettings } from './settings';

export const debitsUseCases = [
  getDebitSettings,
  saveDebitSettings,
  ...listMandates,
  setMandateStatus,
  previewDebits,
  requestDebits,
  ...listDebitRequests,
  ...listDebitItems,
  getDebitFile,
  withdrawDebits,
];
