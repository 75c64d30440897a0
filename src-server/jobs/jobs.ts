import type { Job } from '../core/job';
import { tellOfScheduled } from '../modules/messages/announcements/audience';
import { runReminders } from '../modules/collection/arrears/schedule/run-reminders';
import { watchReturns } from '../modules/collection/card/follow-returns';
import { watchCheckouts } from '../modules/collection/card/watch-checkouts';
import { chargeSavedCards } from '../modules/collection/card/saved/charge-saved-cards';
import { watchSavedCards } from '../modules/collection/card/saved/watch-saved-cards';
import { remindFamilies } from '../modules/messages/chat/remind-families';
import { sendNotices } from '../modules/messages/notices/send-notices';
import { deliverMail, deliverSms } from '../modules/office/outbox/delivery-jobs';
import { watchSms } from '../modules/office/outbox/sms-reports';
import { housekeeping } from './housekeeping';
import { resumeWork } from './resume-work';

/** Everything that a serving process runs in the background. */
export const jobs: readonly Job[] = [
  deliverMail,
  deliverSms,
  watchSms,
  sendNotices,
  watchCheckouts,
  watchReturns,
  watchSavedCards,
  chargeSavedCards,
  tellOfScheduled,
  remindFamilies,
  runReminders,
  resumeWork,
  housekeeping,
];
