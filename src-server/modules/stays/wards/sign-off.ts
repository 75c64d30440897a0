// A sign-off locks nothing, since a correction is worth more than a signature.
import { sql } from 'kysely';
import * as api from '@shared/api/stays/usage';
import { HEAD_OFFICE } from '@shared/enums/roles';
import { addMonths, monthOf } from '@shared/japanese/calendar';
import { formatInstant, formatMonth } from '@shared/japanese/format';
import { isHeadOffice } from '@server/core/actor';
import { implementList } from '@server/core/list';
import { publish } from '@server/core/live';
import { find } from '@server/core/records';
import { conflict, invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { isAnyOf } from '@server/db/bulk';
import { contains } from '@server/db/contains';
import { hasEnded } from '@server/modules/office/company/billing-terms';
import { hadUsersIn } from './signed-charges';
import { loadFacilityMonth } from './facility-month';
import { outdatedSignOffs } from './outdated-sign-offs';

/** Signing again replaces the earlier sign-off, which the action log keeps. */
export const signOff = implement(
  api.signOff,
  async (ctx, { customer_id, month, fingerprint, signed_by: named }) => {
    const customer = await find(ctx, 'customers', customer_id);
    if (!hasEnded(month, ctx.today)) throw conflict(`${formatMonth(month)}はまだ終わっていません。`);
    if (isHeadOffice(ctx.actor) && named === null)
      throw invalid('signed_by', '法人で確認した方の氏名を入力してください');
    const { digests, summary } = await loadFacilityMonth(ctx, customer.id, month);
    if (summary.fingerprint !== fingerprint)
      throw conflict(
        '表示した後で利用状況が変わりました。最新の内容を確かめてから、もう一度確認してください。',
      );

    const signed_by = isHeadOffice(ctx.actor) ? `${named}（本社が代理入力）` : ctx.actor.name;
    const values = { digests, signed_by, signed_at: ctx.now, touched: false };
    const { id } = await ctx.db
      .insertInto('sign_offs')
      .values({ ...values, company_id: ctx.companyId, customer_id: customer.id, month })
      .onConflict((earlier) => earlier.columns(['company_id', 'month', 'customer_id']).doUpdateSet(values))
      .returning('id')
      .executeTakeFirstOrThrow();
    await publish(ctx, 'wards', { roles: HEAD_OFFICE, customerId: customer_id });
    ctx.audit({
      subject: { table: 'customers', id: customer_id },
      after: { month, signed_by, total: summary.total },
    });
    return { data: { id } };
  },
  { transaction: 'snapshot' },
);

export const getLastMonth = implement(
  api.getLastMonth,
  async (ctx, { id }) => {
    const customer = await find(ctx, 'customers', id);
    const { status, summary } = await loadFacilityMonth(ctx, customer.id, addMonths(monthOf(ctx.today), -1));
    return { data: summary.count === 0 ? null : status };
  },
  { transaction: 'snapshot' },
);

export const signOffs = implementList(api.signOffs, {
  matches(ctx, { month, q }) {
    return ctx
      .from('customers')
      .select('customers.id')
      .$if(q !== null, (query) => query.where(contains(sql`code || ' ' || name`, q ?? '')))
      .where(hadUsersIn(month));
  },
  async narrow(ctx, { month, state }) {
    if (state === null) return null;
    const outdated = await outdatedSignOffs(ctx, month);
    const standing = ctx
      .from('sign_offs')
      .select('customer_id')
      .where('month', '=', month)
      .where((eb) => eb.not(isAnyOf('customer_id', outdated)));
    return sql`(customers.id in ${standing}) = ${state === api.SignState.signed}`;
  },
  sorts: { code: 'code', name: 'name' },
  async rows(ctx, ids, { month }) {
    const rows = await ctx
      .from('customers')
      .leftJoin('sign_offs', (join) =>
        join
          .onRef('customer_id', '=', 'customers.id')
          .on('sign_offs.company_id', '=', ctx.companyId)
          .on('month', '=', month),
      )
      .select(['customers.id', 'code', 'name', 'phone', 'signed_by', 'signed_at'])
      .where(isAnyOf('customers.id', ids))
      .execute();
    const outdated = await outdatedSignOffs(ctx, month, ids);
    return rows.map((row) => ({
      ...row,
      outdated: outdated.includes(row.id),
      signed_at: row.signed_at?.toISOString() ?? null,
    }));
  },
  csv: {
    法人コード: (row) => row.code,
    法人名: (row) => row.name,
    確認者: (row) => row.signed_by,
    確認日時: (row) => row.signed_at && formatInstant(row.signed_at),
    確認後の変更: (row) => (row.outdated ? 'あり' : null),
  },
});
