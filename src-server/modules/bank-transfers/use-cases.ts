import { matchBankLine, restoreBankLine, setBankLineAside, unmatchBankLine } from './decide-lines';
import { getBankLine, getOpenParts, listBankLines } from './read-lines';
import { getTransferSettings, saveTransferSettings } from './settings';
import { forgetTransferName, listTransferNames } from './transfer-names';

export const bankTransfersUseCases = [
  getTransferSettings,
  saveTransferSettings,
  ...listBankLines,
  getBankLine,
  getOpenParts,
  matchBankLine,
  unmatchBankLine,
  setBankLineAside,
  restoreBankLine,
  ...listTransferNames,
  forgetTransferName,
];
