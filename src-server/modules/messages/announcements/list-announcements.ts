import { sql, type RawBuilder, type SqlBool } from 'kysely';
import * as api from '@shared/api/messages/announcements';
import { groupBy, present } from '@shared/kit/collections';
import { AnnouncementState, Reach, readersOf } from '@shared/enums/announcements';
import { formatInstant } from '@shared/japanese/format';
import type { Context } from '@server/core/context';
import { implementList } from '@server/core/list';
import { find } from '@server/core/records';
import { implement } from '@server/core/use-case';
import { isAnyOf } from '@server/db/bulk';
import { contains } from '@server/db/contains';

/** For a row of `announcements`. */
export function stateNow({ now, today }: Context): RawBuilder<AnnouncementState> {
  return sql`(case when withdrawn then ${AnnouncementState.withdrawn}
    when publish_at is null then ${AnnouncementState.draft}
    when publish_at > ${now} then ${AnnouncementState.scheduled}
    when expires_on < ${today} then ${AnnouncementState.expired}
    else ${AnnouncementState.published} end)`;
}

export function mentions(q: string | null): RawBuilder<SqlBool> {
  return q === null ? sql`true` : contains(sql`title || ' ' || body`, q);
}

async function announcementRows(ctx: Context, ids: number[]): Promise<api.Announcement[]> {
  const rows = await ctx
    .from('announcements')
    .selectAll()
    .select(stateNow(ctx).as('state'))
    .where(isAnyOf('id', ids))
    .execute();
  const chosen = await ctx
    .from('announcement_customers')
    .innerJoin('customers', 'customers.id', 'customer_id')
    .select(['announcement_id', 'id', 'name'])
    .where(isAnyOf('announcement_id', ids))
    .orderBy('code')
    .execute();
  const customers = groupBy(chosen, ({ announcement_id }) => announcement_id);
  return rows.map((row) => ({
    ...row,
    publish_at: row.publish_at?.toISOString() ?? null,
    customers: customers.get(row.id) ?? [],
  }));
}

export const listAnnouncements = implementList(api.announcements, {
  matches: (ctx, { q, state }) =>
    ctx
      .from('announcements')
      .select('id')
      .where(mentions(q))
      .where(state === null ? sql<SqlBool>`true` : sql<SqlBool>`${stateNow(ctx)} = ${state}`),
  // Drafts have no time and come first, but not once they have been given up.
  sorts: { publish_at: sql`case when withdrawn then coalesce(publish_at, '-infinity') else publish_at end` },
  rows: announcementRows,
  csv: {
    件名: (row) => row.title,
    本文: (row) => row.body,
    状態: (row) => AnnouncementState.labelOf(row.state),
    宛先: readersOf,
    法人: (row) => (row.reach === Reach.all ? 'すべて' : row.customers.map(({ name }) => name).join('、')),
    公開日時: (row) => row.publish_at && formatInstant(row.publish_at),
    掲載期限: (row) => row.expires_on,
    既読: (row) => row.read_count,
    作成者: (row) => row.written_by,
  },
});

export const getAnnouncement = implement(api.getAnnouncement, async (ctx, { id }) => {
  await find(ctx, 'announcements', id);
  return { data: present((await announcementRows(ctx, [id]))[0]) };
});
