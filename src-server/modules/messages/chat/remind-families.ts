import { sql } from 'kysely';
import { SystemStatus } from '@shared/enums/office';
import { familyPath } from '@shared/screens/family-screens';
import { MINUTE_MS } from '@server/core/durations';
import { wake, type Job } from '@server/core/job';
import { isDaytime } from '@server/modules/office/outbox/deliveries';
import { deliverSms } from '@server/modules/office/outbox/delivery-jobs';
import { beforeRestore } from '@server/modules/office/outbox/holds';
import { storeNotices } from '@server/modules/office/outbox/queue-notices';
import { canSms } from '@server/modules/office/outbox/queue-sms';
import { familySees } from './threads';

/** Someone who is in the conversation reads sooner than this, and needs no SMS. */
export const REMIND_AFTER_MS = 10 * MINUTE_MS;

interface Family {
  companyId: number;
  company: string;
  to: string;
  due_at: Date;
}

/** One SMS for replies that a family has not read. It waits for the morning, so reading at night spares it. */
export const remindFamilies: Job = {
  name: 'chat-reminders',
  title: '未読チャットのSMS通知',
  cron: '* * * * *',
  overdueAfterMs: 15 * MINUTE_MS,
  async run(ctx) {
    const {
      app: { settings },
      db,
      now,
    } = ctx;
    if (!isDaytime(now)) return;
    const link = settings.publicUrl ? `\n${settings.publicUrl}${familyPath('users.chat')}` : '';

    // Clearing the time is the claim, so of two workers only one finds the thread.
    const { rows } = await sql<Family>`
        with due as (
          update chat_threads set remind_at = null
          where remind_at <= ${now}
            and company_id in (select id from companies where system_status = ${SystemStatus.running})
          returning person_id, ${familySees} still_seen,
            (select remind_at from chat_threads was where was.id = chat_threads.id) due_at)
        select companies.id "companyId", companies.name company, login "to", max(due_at) due_at
        from due
          join people on people.id = due.person_id and died_on is null
          join accounts on accounts.person_id = people.id and disabled_at is null
          join companies on companies.id = accounts.company_id
        where still_seen group by 1, 2, 3`.execute(db);
    const restored = await beforeRestore(db);
    const notices = (canSms(settings) ? rows : []).map(({ company, due_at, ...family }) => ({
      ...family,
      held: restored(due_at),
      body: `【${company}】メッセージが届いています。マイページでご確認ください。${link}`,
    }));
    if ((await storeNotices(db, now, 'sms', notices)).length > 0) wake(ctx, deliverSms);
  },
};
