import { sql, type SqlBool } from 'kysely';
import { getPosterPdf } from '@shared/api/price-lists';
import * as api from '@shared/api/setup';
import { MenuKind } from '@shared/enums/billing';
import type { Context } from '../../core/context';
import type { OwnedTable } from '../../core/scope';
import { implement } from '../../core/use-case';
import { loadBillingTerms } from '../company/billing-terms';

async function has(ctx: Context, table: OwnedTable, condition = sql<SqlBool>`true`): Promise<boolean> {
  const found = await ctx
    .from(table)
    .select(sql`1`.as('one'))
    .where(condition)
    .limit(1)
    .execute();
  return found.length > 0;
}

/** Nothing is ticked by hand: a step is done when its data is there, however it came. */
export const getSetup = implement(api.getSetup, async (ctx) => {
  const { profile, closed } = await loadBillingTerms(ctx);
  const facility = await ctx
    .from('customers')
    .select(['id', 'code', 'name'])
    .where('retired', '=', false)
    .orderBy('id')
    .limit(1)
    .executeTakeFirst();
  const isPlan = sql<SqlBool>`menus.kind = ${MenuKind.base} and not menus.retired`;
  const { registration_number, postal_code, address, phone, bank_account } = profile;

  const done = {
    issuer: [registration_number, postal_code, address, phone, bank_account].every((value) => value !== null),
    menus: await has(ctx, 'menus', isPlan),
    facility: facility !== undefined,
    wards: await has(ctx, 'wards', sql`not retired`),
    prices: await has(
      ctx,
      'customer_menus',
      sql`not retired and exists (select from menus where id = menu_id and ${isPlan})`,
    ),
    accounts: await has(ctx, 'accounts', sql`customer_id is not null and disabled_at is null`),
    poster: await has(ctx, 'audit_log', sql`action = ${getPosterPdf.name}`),
  };
  const stage: api.Setup['stage'] = closed ? 'running' : (await has(ctx, 'contracts')) ? 'started' : 'empty';
  return { data: { stage, done, issuer_id: profile.id, facility: facility ?? null } };
});
