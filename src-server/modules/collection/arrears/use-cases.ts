import { getDossier } from './dossier/get-dossier';
import { holdReminders, releaseHold } from './holds';
import { agreePlan, withdrawPlan } from './instalments/agree-plan';
import { getPlanPdf } from './instalments/plan-letter';
import { getAgeing, listArrears } from './list-arrears';
import { recordPromise, withdrawPromise } from './promises';
import { getArrearsHistory, getReminderPdf, listReminders } from './read-reminders';
import { getLettersCsv, getLettersPdf, reportLetters, takeLetters } from './schedule/letters';
import { getScheduleStatus, listQueue, pullReminder } from './schedule/review';
import { getSchedule, saveSchedule } from './schedule/save-schedule';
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
  agreePlan,
  withdrawPlan,
  getPlanPdf,
  getDossier,
  getSchedule,
  saveSchedule,
  getScheduleStatus,
  ...listQueue,
  pullReminder,
  takeLetters,
  getLettersPdf,
  getLettersCsv,
  reportLetters,
];
