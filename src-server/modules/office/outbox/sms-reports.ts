// Twilio's taking a message says nothing of its arrival. That is learnt from its callback, or else by asking.
import { present } from '@shared/kit/collections';
import { askAboutSms, type SmsReport } from '@server/adapters/sms';
import type { App } from '@server/core/app';
import { after, DAY_MS, HOUR_MS, MINUTE_MS } from '@server/core/durations';
import type { Job } from '@server/core/job';
import { runTask } from '@server/core/run';
import { afterFailure, handedOver, LIFETIME_MS, noteSenderFault, settled, tellOffice } from './deliveries';

export const REPORT_PATH = '/api/twilio/status';

const ASK_EVERY_MS = 2 * HOUR_MS;
/** Twilio gives up within ten hours. A message not known to have arrived after this counts as lost. */
const GIVE_UP_MS = DAY_MS;

/** Reports may be repeated, and come in any order. Arrival is final. */
export async function takeReport(app: App, key: string, report: SmsReport): Promise<void> {
  await runTask(app, { name: 'outbox.takeReport', title: 'SMSの到達を記録' }, async ({ db, now }) => {
    const message = await db
      .selectFrom('outbox')
      .selectAll()
      .where('report_key', '=', key)
      .forUpdate()
      .executeTakeFirst();
    if (!message || message.delivered_at !== null) return;
    const first = message.provider_id === null;
    if (report.state !== 'delivered' && !first && (report.state === 'pending' || message.status !== 'sent'))
      return;

    const taken = handedOver(
      report.providerId,
      message.status === 'sent' ? (message.settled_at ?? now) : now,
    );
    const changes =
      report.state === 'failed'
        ? { ...afterFailure(message, report.failure, now), provider_id: report.providerId }
        : { ...taken, ...(report.state === 'delivered' && { delivered_at: now, check_at: null }) };
    await db.updateTable('outbox').set(changes).where('id', '=', message.id).execute();
    if (report.state !== 'failed') return;
    if (report.failure.fault === 'sender') await noteSenderFault(db, message, report.failure, now);
    await tellOffice(db, message.company_id);
  });
}

export const watchSms: Job = {
  name: 'watch-sms',
  title: 'SMSの到着確認',
  cron: '*/5 * * * *',
  overdueAfterMs: 30 * MINUTE_MS,
  transaction: 'none',
  async run({ app }, stopping) {
    const { settings, database, clock } = app;
    const { db } = database;
    while (!stopping.aborted) {
      const now = clock();
      const due = db
        .selectFrom('outbox')
        .select('id')
        .where('check_at', '<=', now)
        .orderBy('check_at')
        .limit(1);
      const message = await db
        .updateTable('outbox')
        .set({ check_at: after(now, ASK_EVERY_MS) })
        .where('id', '=', due.forUpdate().skipLocked())
        .returningAll()
        .executeTakeFirst();
      if (!message) return;

      const age = now.getTime() - present(message.claimed_at).getTime();
      // While Twilio does not answer, the job fails and the message waits, since it has most likely arrived.
      // That must not keep an invoice from the post for ever.
      const asking = settings.sms && askAboutSms(settings.sms, present(message.provider_id));
      const report = await (age >= LIFETIME_MS ? asking?.catch(() => null) : asking);
      if (report) await takeReport(app, present(message.report_key), report);
      if (age < GIVE_UP_MS) continue;
      await db
        .updateTable('outbox')
        .set({ ...settled('failed', now), last_error: '端末への到着を確認できませんでした' })
        .where('id', '=', message.id)
        .where('check_at', 'is not', null)
        .execute();
      await tellOffice(db, message.company_id);
    }
  },
};
