import { sql } from 'kysely';
import * as api from '@shared/api/messages/notices';
import { sum } from '@shared/kit/collections';
import { NoticeChannel, NoticeKind, NoticeState, NoticeStatus } from '@shared/enums/notices';
import { formatInstant } from '@shared/japanese/format';
import type { Context } from '@server/core/context';
import { equalTo, implementList } from '@server/core/list';
import { isAnyOf } from '@server/db/bulk';
import { contains } from '@server/db/contains';
import { AWAITS_CLOSE } from './audience';

export const notices = implementList(api.notices, {
  matches: (ctx, { q, kind, status }) =>
    ctx
      .from('notices')
      .select('notices.id')
      .where(equalTo({ kind, status }))
      .$if(q !== null, (query) => query.where(contains(sql`concat(subject, ' ', body)`, q ?? ''))),
  sorts: { send_at: 'send_at' },
  rows: noticeRows,
  csv: {
    送信日時: (row) => formatInstant(row.send_at),
    種類: (row) => NoticeKind.labelOf(row.kind),
    方法: (row) => NoticeChannel.labelOf(row.channel),
    利用月: (row) => row.month,
    法人: (row) => row.customer_name,
    件名: (row) => row.subject,
    本文: (row) => row.body,
    状態: (row) => NoticeState.labelOf(row.state),
    送信済み: (row) => row.counts?.sent ?? null,
    送信待ち: (row) => row.counts?.waiting ?? null,
    失敗: (row) => row.counts?.failed ?? null,
    対象外: (row) => row.counts?.skipped ?? null,
    予約者: (row) => row.scheduled_by,
  },
});

/** A failure that staff have dealt with still did not arrive. */
function stateOf(
  status: NoticeStatus,
  { sent, waiting }: Record<'sent' | 'waiting', number>,
  failed: boolean,
): NoticeState {
  if (status !== NoticeStatus.dispatched) return status;
  if (waiting > 0) return NoticeState.sending;
  if (failed) return sent > 0 ? NoticeState.partlyFailed : NoticeState.failed;
  return sent > 0 ? NoticeState.sent : NoticeState.nobody;
}

async function noticeRows(ctx: Context, ids: number[]): Promise<api.NoticeRow[]> {
  const rows = await ctx.db
    .selectFrom('notices')
    .leftJoin('customers', 'customers.id', 'customer_id')
    .selectAll('notices')
    .select(['customers.name as customer_name', AWAITS_CLOSE.as('unclosed')])
    .where(isAnyOf('notices.id', ids))
    .execute();
  // Nearly all are sent, so the others are counted and the rest follows.
  const unsent = await ctx
    .from('outbox')
    .innerJoin('notice_deliveries', 'message_id', 'outbox.id')
    .select(['notice_id', 'status', 'handled', sql<number>`count(*)`.as('count')])
    .where('status', '<>', sql.lit('sent'))
    .where('skipped', 'is', null)
    .where(isAnyOf('notice_id', ids))
    .groupBy(['notice_id', 'status', 'handled'])
    .execute();

  return rows.map((row) => {
    const own = unsent.filter(({ notice_id }) => notice_id === row.id);
    const counts = {
      sent: (row.queued_count ?? 0) - sum(own, ({ count }) => count),
      waiting: sum(own, ({ status, count }) => (status === 'waiting' ? count : 0)),
      failed: sum(own, ({ status, handled, count }) => (status === 'failed' && !handled ? count : 0)),
      skipped: row.skipped_count ?? 0,
    };
    return {
      ...row,
      state: stateOf(
        row.status,
        counts,
        own.some(({ status }) => status === 'failed'),
      ),
      send_at: row.send_at.toISOString(),
      monthly: row.repeat_day !== null,
      awaits_close: row.status === NoticeStatus.scheduled && row.send_at <= ctx.now && row.unclosed === true,
      counts: row.queued_count === null ? null : counts,
    };
  });
}
