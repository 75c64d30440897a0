// From an announcement to its readers. `core/scope.ts` goes the other way, and a test holds the two together.
import { sql, type RawBuilder } from 'kysely';
import * as api from '@shared/api/messages/announcements';
import { present, unique } from '@shared/kit/collections';
import { Reach } from '@shared/enums/announcements';
import { ProcessStatus } from '@shared/enums/contracts';
import { FAMILIES, HEAD_OFFICE, PARTNERS } from '@shared/enums/roles';
import { dateInJapan, type IsoDate } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import { MINUTE_MS } from '@server/core/durations';
import type { Job } from '@server/core/job';
import { publish } from '@server/core/live';
import { invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { isAmong, isAnyOf } from '@server/db/bulk';
import type { CustomerId } from '@server/db/known';
import type { Db, Row } from '@server/db/schema';

/** Contractors and invited relatives, of stays at these facilities that had not ended before `day`. */
function familiesAt(customerIds: readonly CustomerId[], day: IsoDate): RawBuilder<unknown> {
  return sql`with stays as (
      select id, contractor_user_id from contracts
      where customer_id = any(${customerIds}) and process_status <> ${ProcessStatus.cancelled}
        and (end_on is null or end_on >= ${day}))
    select contractor_user_id from stays
    union select person_id from relatives join stays on stays.id = contract_id and invited_by = contractor_user_id`;
}

/** The chosen facilities, once each. With a reach of all, there are none. */
export async function checkedCustomers(
  ctx: Context,
  { reach, customer_ids }: api.AnnouncementAudience,
): Promise<CustomerId[]> {
  const ids = unique(customer_ids);
  const found = await ctx.from('customers').select('id').where(isAmong('id', ids)).execute();
  if (found.length < ids.length) throw invalid('customer_ids', '選択したデータが見つかりません');
  return reach === Reach.all ? [] : found.map(({ id }) => id).sort((a, b) => a - b);
}

export async function customersOf(db: Db, id: number): Promise<CustomerId[]> {
  const rows = await db
    .selectFrom('announcement_customers')
    .select('customer_id')
    .where('announcement_id', '=', id)
    .orderBy('customer_id')
    .execute();
  return rows.map(({ customer_id }) => customer_id);
}

export const countReaders = implement(api.countReaders, async (ctx, audience) => {
  const ids = await checkedCustomers(ctx, audience);
  const everywhere = audience.reach === Reach.all;
  async function count(
    wanted: boolean,
    roles: readonly number[],
    there: RawBuilder<unknown>,
  ): Promise<number> {
    if (!wanted) return 0;
    const { total } = await ctx
      .from('accounts')
      .select(sql<number>`count(*)::integer`.as('total'))
      .where('disabled_at', 'is', null)
      .where(isAnyOf('role', roles))
      .where(sql<boolean>`${everywhere ? sql`true` : there}`)
      .executeTakeFirstOrThrow();
    return total;
  }
  return {
    data: {
      to_office: await count(audience.to_office, HEAD_OFFICE, sql`true`),
      to_staff: await count(audience.to_staff, PARTNERS, isAnyOf('customer_id', ids)),
      to_families: await count(
        audience.to_families,
        FAMILIES,
        sql`person_id in (${familiesAt(ids, ctx.today)})`,
      ),
    },
  };
});

/** Tells head office's open screens, and if it is out, its readers'. */
export async function tellReaders(db: Db, announcement: Row<'announcements'>, now: Date): Promise<void> {
  const { id, company_id: companyId, reach, publish_at, withdrawn } = announcement;
  const out = !withdrawn && publish_at !== null && publish_at <= now;
  const [staff, families] = [out && announcement.to_staff, out && announcement.to_families];
  const tell = (audience: Parameters<typeof publish>[2]): Promise<void> =>
    publish({ db, companyId }, 'announcements', audience);
  if (reach === Reach.all)
    return tell({ roles: [...HEAD_OFFICE, ...(staff ? PARTNERS : []), ...(families ? FAMILIES : [])] });

  const ids = await customersOf(db, id);
  const accounts = families
    ? await db
        .selectFrom('accounts')
        .select('id')
        .where(sql<boolean>`person_id in (${familiesAt(ids, dateInJapan(present(publish_at)))})`)
        .execute()
    : [];
  await tell({ roles: HEAD_OFFICE, accountIds: accounts.map((account) => account.id) });
  if (staff) for (const customerId of ids) await tell({ customerId });
}

/** A scheduled announcement shows by the clock alone. This only makes open screens look again. */
export const tellOfScheduled: Job = {
  name: 'scheduled-announcements',
  title: '予約したお知らせの公開',
  cron: '* * * * *',
  overdueAfterMs: 15 * MINUTE_MS,
  async run({ db, now }) {
    const due = await db
      .updateTable('announcements')
      .set({ to_tell: false })
      .where('to_tell', '=', sql.lit(true))
      .where('publish_at', '<=', now)
      .returningAll()
      .execute();
    for (const announcement of due) await tellReaders(db, announcement, now);
  },
};
