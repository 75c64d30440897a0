import { listDebitItems, listDebitRequests } from './list-debits';
import { printMandateForms } from './mandate-forms';
import { recordMandateStep, setMandateStatus } from './mandate-steps';
import { listMandates } from './mandates';
import { previewDebits, requestDebits } from './request-debits';
import { getDebitFile, withdrawDebits } from './sent-requests';
import { getDebitSettings, saveDebitSettings } from './settings';

export const debitsUseCases = [
  getDebitSettings,
  saveDebitSettings,
  ...listMandates,
  setMandateStatus,
  recordMandateStep,
  printMandateForms,
  previewDebits,
  requestDebits,
  ...listDebitRequests,
  ...listDebitItems,
  getDebitFile,
  withdrawDebits,
];
