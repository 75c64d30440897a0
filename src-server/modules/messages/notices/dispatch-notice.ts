import { sql } from 'kysely';
import * as z from 'zod';
import { endpoint } from '@shared/api/kit/endpoint';
import { present } from '@shared/kit/collections';
import { NoticeChannel, NoticeKind, NoticeStatus } from '@shared/enums/notices';
import { PayerKind } from '@shared/enums/payers';
import { HEAD_OFFICE } from '@shared/enums/roles';
import {
  addMonths,
  dateInJapan,
  dayInMonth,
  instantInJapan,
  monthOf,
  timeInJapan,
} from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import { publish } from '@server/core/live';
import { findToChange, saveChanges } from '@server/core/records';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { insertMany } from '@server/db/bulk';
import type { Row } from '@server/db/schema';
import { notifyPaperless } from '@server/modules/collection/mailing/notify-paperless';
import { beforeRestore } from '@server/modules/office/outbox/holds';
import { queueMessages } from './queue-messages';
import { recipientsOf, type Recipient } from './recipients';

const BATCH = 2_000;

/** The job's own, and not served. It is a use case for the sake of the transaction and the action log. */
const dispatch = endpoint({
  name: 'notices.dispatch',
  title: '予約した通知を送信',
  method: 'POST',
  path: '/api/notices/:id/dispatch',
  who: HEAD_OFFICE,
  input: z.object({ id: z.int(), version: z.int() }),
  output: z.void(),
});

/**
 * Queues a notice's messages and marks it, in one transaction: a second worker, a cancel or an edit finds it
 * either untouched or done. A print run cannot pass it.
 */
export const dispatchNotice = implement(
  dispatch,
  async (ctx, { id, version }) => {
    const notice = await findToChange(ctx, 'notices', id, version);
    if (notice.status !== NoticeStatus.scheduled) throw conflict('この通知は、予約中ではありません。');

    const counts = { queued_count: 0, skipped_count: 0 };
    await sql`declare recipients no scroll cursor for ${await recipientsOf(ctx, notice, ctx.today)}`.execute(
      ctx.db,
    );
    for (;;) {
      const { rows } = await sql<Recipient>`fetch ${sql.lit(BATCH)} from recipients`.execute(ctx.db);
      if (rows.length === 0) break;
      const queued = await deliver(ctx, notice, rows);
      counts.queued_count += queued;
      counts.skipped_count += rows.length - queued;
    }
    await saveChanges(ctx, 'notices', id, { status: NoticeStatus.dispatched, ...counts });
    await coverPaperless(ctx, notice);
    await scheduleNext(ctx, notice);
    ctx.audit({ subject: { table: 'notices', id }, after: counts });
    await publish(ctx, 'notices', { roles: HEAD_OFFICE });
  },
  { holds: ['mailing'] },
);

async function deliver(
  ctx: Context,
  notice: Row<'notices'>,
  recipients: readonly Recipient[],
): Promise<number> {
  const told = recipients.filter(({ skipped }) => skipped === null);
  const held = (await beforeRestore(ctx.db))(notice.send_at);
  const messageIds = await queueMessages(ctx, notice, told, { held });
  const messageOf = new Map(told.map((recipient, index) => [recipient, present(messageIds[index])]));
  const rows = recipients.map((recipient) => {
    const { amount, due_on, payer_id, by_mail, ...delivery } = recipient;
    return {
      ...delivery,
      company_id: ctx.companyId,
      notice_id: notice.id,
      message_id: messageOf.get(recipient),
    };
  });
  await insertMany(ctx.db, 'notice_deliveries', rows);
  return told.length;
}

/**
 * A notice that tells everyone of a month's invoices also stands in for the print run's messages, so that they need no
 * clerk. Whoever it has just told is not told again.
 */
async function coverPaperless(ctx: Context, notice: Row<'notices'>): Promise<void> {
  const { kind, channel, month, customer_id, send_at } = notice;
  if (kind !== NoticeKind.invoiceIssued || month === null || customer_id !== null) return;
  await notifyPaperless(ctx, month, {
    only: sql`(select kind = ${PayerKind.facility} from payers where id = invoices.payer_id) = ${channel === NoticeChannel.mail}`,
    held: (await beforeRestore(ctx.db))(send_at),
  });
}

async function scheduleNext({ db }: Context, notice: Row<'notices'>): Promise<void> {
  const { month, send_at, repeat_day } = notice;
  if (repeat_day === null || month === null) return;
  const date = dayInMonth(addMonths(monthOf(dateInJapan(send_at)), 1), repeat_day);
  const { company_id, kind, channel, customer_id, subject, body, scheduled_by } = notice;
  await db
    .insertInto('notices')
    .values({
      ...{ company_id, kind, channel, customer_id, subject, body, scheduled_by, repeat_day },
      month: addMonths(month, 1),
      send_at: instantInJapan(date, timeInJapan(send_at)),
    })
    .execute();
}
