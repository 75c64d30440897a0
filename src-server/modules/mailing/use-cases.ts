import { fetchPrintFile } from './fetch-file';
import { getInvoiceMailing } from './invoice-mailing';
import { listLeftOut } from './left-out';
import { getPrintRun, planPrintRun } from './print-run';
import { findLetter, flagReturned, listReturns, undoReturned } from './returns';
import { setFileSent, setRunSent } from './sent-dates';
import { getUndelivered } from './undelivered';

export const mailingUseCases = [
  getPrintRun,
  planPrintRun,
  fetchPrintFile,
  setFileSent,
  setRunSent,
  ...listLeftOut,
  ...listReturns,
  findLetter,
  flagReturned,
  undoReturned,
  getInvoiceMailing,
  getUndelivered,
];
