import { holdReminders, releaseHold } from './holds';
import { getAgeing, listArrears } from './list-arrears';
import { recordPromise, withdrawPromise } from './promises';
import { getArrearsHistory, getReminderPdf, listReminders } from './read-reminders';
import { previewReminders, sendReminders } from './send-reminders';
import { writeOffArrears } from './write-off-arrears';

export const arrearsUseCases = [
  ...listArrears,
  getAgeing,
  getArrearsHistory,
  previewReminders,
  sendReminders,
  ...listReminders,
  getReminderPdf,
  recordPromise,
  withdrawPromise,
  holdReminders,
  releaseHold,
  writeOffArrears,
];
