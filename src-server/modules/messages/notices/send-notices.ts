import { sql } from 'kysely';
import { unique } from '@shared/kit/collections';
import { EntryKind } from '@shared/enums/billing';
import { NoticeChannel, NoticeKind, NoticeStatus, SkipReason } from '@shared/enums/notices';
import { SystemStatus } from '@shared/enums/office';
import { HEAD_OFFICE } from '@shared/enums/roles';
import { dateInJapan } from '@shared/japanese/calendar';
import { systemActor } from '@server/core/actor';
import type { App } from '@server/core/app';
import { MINUTE_MS } from '@server/core/durations';
import type { Job } from '@server/core/job';
import { publish } from '@server/core/live';
import { Refusal } from '@server/core/refusal';
import { run } from '@server/core/run';
import type { Db } from '@server/db/schema';
import { isDaytime } from '@server/modules/office/outbox/deliveries';
import { withdrawing } from '@server/modules/office/outbox/queue-notices';
import { AWAITS_CLOSE } from './audience';
import { dispatchNotice } from './dispatch-notice';

export const sendNotices: Job = {
  name: 'send-notices',
  title: '予約した通知の送信',
  cron: '* * * * *',
  overdueAfterMs: 15 * MINUTE_MS,
  transaction: 'none',
  async run({ app }, stopping) {
    const { db } = app.database;
    await withdrawHeld(db, app.clock());
    const failures: unknown[] = [];
    for (const { company_id, ...notice } of await dueNotices(app)) {
      if (stopping.aborted) break;
      // A refusal means that another worker, a cancel or an edit came first. A fault must not hold up the rest.
      await run(app, { actor: systemActor(company_id, '予約通知') }, dispatchNotice, notice).catch(
        (error: unknown) => error instanceof Refusal || failures.push(error),
      );
    }
    if (app.settings.demo) await pretendSent(db, app.clock());
    if (failures.length > 0) throw failures[0];
  },
};

/** An SMS notice waits for the morning here, so that its recipients are those of the moment that it goes. */
function dueNotices({
  database: { db },
  clock,
}: App): Promise<{ id: number; version: number; company_id: number }[]> {
  return db
    .selectFrom('notices')
    .select(['id', 'version', 'company_id'])
    .where('status', '=', NoticeStatus.scheduled)
    .where('send_at', '<=', clock())
    .where(
      'company_id',
      'in',
      db.selectFrom('companies').select('id').where('system_status', '=', SystemStatus.running),
    )
    .where((eb) => eb.not(AWAITS_CLOSE))
    .$if(!isDaytime(clock()), (query) => query.where('channel', '=', NoticeChannel.mail))
    .orderBy('send_at')
    .execute();
}

/** A message may wait for hours, behind others or for a retry, and a hold or a payment meanwhile stops it. */
async function withdrawHeld(db: Db, now: Date): Promise<void> {
  const held = {
    [SkipReason.death]: sql`
      select message_id from notice_deliveries join collection_holds using (contract_id)
      union all
      select message_id from held_payers join invoices using (payer_id) join notice_deliveries on invoice_id = invoices.id
      where payer_code is not null`,
    [SkipReason.held]: sql`
      select message_id from reminder_holds hold
        join invoices on invoices.payer_id = hold.payer_id
        join notice_deliveries on invoice_id = invoices.id
        join notices on notices.id = notice_id and notices.kind = ${NoticeKind.paymentDue}
      where released_on is null and coalesce(until_on, 'infinity') >= ${dateInJapan(now)}`,
    [SkipReason.settled]: sql`
      select message_id from outbox waiting
        join notice_deliveries told on message_id = waiting.id
        join notices on notices.id = notice_id and notices.kind = ${NoticeKind.paymentDue}
      where waiting.status = 'waiting' and not exists (
        select from ledger_entries debt join open_items owed on owed.entry_id = debt.id
        where debt.invoice_id = told.invoice_id and debt.kind = ${sql.lit(EntryKind.invoice)} and owed.remaining > 0)`,
  };
  for (const [reason, messages] of Object.entries(held)) {
    await sql`
      with stopped as (${withdrawing(messages, now)}),
        marked as (update notice_deliveries set skipped = ${reason} where message_id in (table stopped) returning notice_id)
      update notices set queued_count = queued_count - moved.count, skipped_count = skipped_count + moved.count
      from (select notice_id, count(*) from marked group by notice_id) moved where notices.id = moved.notice_id
    `.execute(db);
  }
  // The print run's own messages too, and a saved card's announcement. The invoice waits for another once the hold is lifted.
  await withdrawing(
    sql`select message_id from held_payers join invoices using (payer_id) join invoice_notices on invoice_id = invoices.id
      union all select message_id from held_payers join card_charges using (payer_id)`,
    now,
  ).execute(db);
}

/** The demo has no provider. Its messages are read on the outbox screen, and count as sent. */
export async function pretendSent(db: Db, now: Date): Promise<void> {
  const sent = await db
    .updateTable('outbox')
    .set({ status: 'sent', attempts: 1, settled_at: now })
    .where('status', '=', 'waiting')
    .where('id', 'in', db.selectFrom('notice_deliveries').select('message_id'))
    .returning('company_id')
    .execute();
  for (const companyId of unique(sent.map(({ company_id }) => company_id)))
    await publish({ db, companyId }, 'notices', { roles: HEAD_OFFICE });
}
