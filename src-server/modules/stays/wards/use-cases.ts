import { undoEntry } from './entries';
import { exportUsage, printUsage } from './export-usage';
import { getBoard, getRooms } from './get-board';
import { getUsage } from './get-usage';
import { getLastMonth, signOff, signOffs } from './sign-off';

export const wardsUseCases = [
  getBoard,
  getRooms,
  undoEntry,
  getUsage,
  exportUsage,
  printUsage,
  getLastMonth,
  signOff,
  ...signOffs,
];
