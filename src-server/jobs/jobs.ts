import type { Job } from '../core/job';
import { tellOfScheduled } from '../modules/announcements/audience';
import { watchReturns } from '../modules/card/follow-returns';
import { watchCheckouts } from '../modules/card/watch-checkouts';
import { remindFamilies } from '../modules/chat/remind-families';
import { sendNotices } from '../modules/notices/send-notices';
import { deliverMail, deliverSms } from '../modules/outbox/delivery-jobs';
import { watchSms } from '../modules/outbox/sms-reports';
import { housekeeping } from './housekeeping';

/** Everything that a serving process runs in the background. */
export const jobs: readonly Job[] = [
  deliverMail,
  deliverSms,
  watchSms,
  sendNotices,
  watchCheckouts,
  watchReturns,
  tellOfScheduled,
  remindFamilies,
  housekeeping,
];
