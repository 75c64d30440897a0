import { sql, type RawBuilder, type SqlBool } from 'kysely';
import type { Output } from '@shared/api/kit/endpoint';
import * as api from '@shared/api/messages/received-announcements';
import { present } from '@shared/kit/collections';
import { AnnouncementState } from '@shared/enums/announcements';
import { formatInstant } from '@shared/japanese/format';
import { isHeadOffice } from '@server/core/actor';
import type { Context } from '@server/core/context';
import { implementList } from '@server/core/list';
import { publish } from '@server/core/live';
import { notFound } from '@server/core/refusal';
import type { Scoped } from '@server/core/scope';
import { implement } from '@server/core/use-case';
import { isAnyOf } from '@server/db/bulk';
import { mentions, stateNow } from './list-announcements';

type Received = Output<typeof api.getReceivedAnnouncement>['data'];

/** Head office answers the calls that announcements bring, so it sees all that has gone out, to anyone. */
function received(ctx: Context): Scoped<'announcements'> {
  const { published, expired } = AnnouncementState;
  return ctx
    .from('announcements')
    .where(stateNow(ctx), 'in', isHeadOffice(ctx.actor) ? [published, expired] : [published]);
}

function isUnread(ctx: Context): RawBuilder<SqlBool> {
  return sql`(${stateNow(ctx)} = ${AnnouncementState.published} and (to_office or ${!isHeadOffice(ctx.actor)})
    and not exists (select from announcement_reads
      where announcement_id = announcements.id and account_id = ${ctx.actor.accountId}))`;
}

async function receivedRows(ctx: Context, ids: number[]): Promise<Received[]> {
  const rows = await received(ctx)
    .select(['id', 'title', 'body', 'publish_at', 'expires_on', sql<boolean>`${isUnread(ctx)}`.as('unread')])
    .where(isAnyOf('id', ids))
    .execute();
  return rows.map((row) => ({ ...row, publish_at: present(row.publish_at).toISOString() }));
}

async function findReceived(ctx: Context, id: number): Promise<Received> {
  const [found] = await receivedRows(ctx, [id]);
  if (!found) throw notFound();
  return found;
}

export const listReceived = implementList(api.receivedAnnouncements, {
  matches: (ctx, { q, unread }) =>
    received(ctx)
      .select('id')
      .where(mentions(q))
      .where(unread ? isUnread(ctx) : sql<SqlBool>`true`),
  sorts: { publish_at: 'publish_at' },
  rows: receivedRows,
  csv: {
    公開日時: (row) => formatInstant(row.publish_at),
    件名: (row) => row.title,
    掲載期限: (row) => row.expires_on,
  },
});

export const getReceivedAnnouncement = implement(api.getReceivedAnnouncement, async (ctx, { id }) => ({
  data: await findReceived(ctx, id),
}));

export const getUnreadAnnouncements = implement(api.getUnreadAnnouncements, async (ctx) => ({
  data: await received(ctx)
    .select(sql<number>`count(*)::integer`.as('count'))
    .where(isUnread(ctx))
    .executeTakeFirstOrThrow(),
}));

export const markAnnouncementRead = implement(api.markAnnouncementRead, async (ctx, { id }) => {
  const accountId = present(ctx.actor.accountId);
  if ((await findReceived(ctx, id)).unread) {
    await sql`
      with added as (
        insert into announcement_reads (company_id, announcement_id, account_id)
        values (${ctx.companyId}, ${id}, ${accountId}) on conflict do nothing returning announcement_id)
      update announcements set read_count = read_count + 1 where id in (table added)`.execute(ctx.db);
    await publish(ctx, 'announcements', { accountIds: [accountId] });
  }
  ctx.audit({ subject: { table: 'announcements', id } });
  return { data: { id } };
});
