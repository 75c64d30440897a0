import { sql, type SelectQueryBuilder } from 'kysely';
import * as api from '@shared/api/office/companies';
import { ProcessStatus } from '@shared/enums/contracts';
import { SystemStatus } from '@shared/enums/office';
import { STAFF } from '@shared/enums/roles';
import type { Context } from '@server/core/context';
import { equalTo, implementList } from '@server/core/list';
import { notFound } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { isAnyOf } from '@server/db/bulk';
import { contains } from '@server/db/contains';
import type { Schema } from '@server/db/schema';

const MONTHS_SHOWN = 12;

export function visibleCompanies({ db, actor }: Context): SelectQueryBuilder<Schema, 'companies', object> {
  return db.selectFrom('companies').where(equalTo({ id: actor.isOwner ? null : actor.companyId }));
}

function loadCompanies(ctx: Context, ids: number[]): Promise<api.Company[]> {
  const ours = sql`company_id = companies.id`;
  return visibleCompanies(ctx)
    .selectAll()
    .select([
      sql<number>`(select count(*) from customers where ${ours} and not retired)`.as('facility_count'),
      sql<number>`(select count(*) from accounts where ${ours} and role = any(${STAFF})
        and disabled_at is null and stands_for is null)`.as('staff_count'),
      sql<number>`(select count(*) from contracts where ${ours} and process_status = ${ProcessStatus.accepted}
        and start_on <= ${ctx.today} and coalesce(end_on >= ${ctx.today}, true))`.as(
        'running_contract_count',
      ),
      sql<string | null>`(select max(month) from closed_months where ${ours})`.as('last_closed_month'),
    ])
    .where(isAnyOf('id', ids))
    .execute();
}

export const listCompanies = implementList(api.companies, {
  matches: (ctx, { q, system_status }) =>
    visibleCompanies(ctx)
      .select('id')
      .where(equalTo({ system_status }))
      .where(contains('name', q ?? '')),
  sorts: { id: 'id', name: 'name' },
  rows: loadCompanies,
  csv: {
    会社ID: (row) => row.id,
    名称: (row) => row.name,
    稼働状況: (row) => SystemStatus.labelOf(row.system_status),
    法人: (row) => row.facility_count,
    アカウント: (row) => row.staff_count,
    継続中の契約: (row) => row.running_contract_count,
    最後に締めた月: (row) => row.last_closed_month,
  },
});

export const getCompany = implement(api.getCompany, async (ctx, { id }) => {
  const [company] = await loadCompanies(ctx, [id]);
  if (!company) throw notFound();
  const { balance } = await ctx.db
    .selectFrom('open_items')
    .select(sql<number>`coalesce(sum(remaining), 0)`.as('balance'))
    .where('company_id', '=', id)
    .executeTakeFirstOrThrow();
  const closed_months = await ctx.db
    .selectFrom('closed_months')
    .select(['month', 'invoice_count', 'total'])
    .where('company_id', '=', id)
    .orderBy('month', 'desc')
    .limit(MONTHS_SHOWN)
    .execute();
  return { data: { ...company, balance, closed_months } };
});
