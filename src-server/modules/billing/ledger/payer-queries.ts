import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { PaymentType } from '@shared/enums/billing';
import type { IsoDate } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import type { PayerId } from '@server/db/known';
import { contractMatches } from '@server/modules/stays/stay/contract-search';
import { codesLike } from '@server/core/person-search';
import { isOverdue } from './standing';

/** For a row of `payers`: what it owes. A negative balance is credit. */
export const balance = sql<number>`(select coalesce(sum(remaining), 0) from open_items where payer_id = payers.id)`;

/** For a row of `payers`: the part of its balance that is past its due date. */
export function overdueAmount(today: IsoDate): RawBuilder<number> {
  return sql`(
    select coalesce(sum(remaining), 0) from open_items
    where payer_id = payers.id and ${isOverdue(today)})`;
}

/** For a row of `payers`: whether anything was ever posted to it. */
export const hasEntries = sql<SqlBool>`exists (
  select from ledger_entries where company_id = payers.company_id and payer_id = payers.id)`;

/** The ids of the payers that a text finds: by contract or person, or a consolidated one by its facility. */
export function payersFound(ctx: Context, text: string): RawBuilder<PayerId> {
  return sql`(
    select payers.id from payers join contracts on contracts.id = contract_id where ${contractMatches(ctx, text)}
    union all
    select payers.id from payers join customers on customers.id = customer_id
    where customers.company_id = ${ctx.companyId} and contract_id is null
      and (customers.code = any(${codesLike(text)}) or strpos(customers.name, ${text}) > 0))`;
}

export function payersAt(customerId: number): RawBuilder<PayerId> {
  return sql`(select id from payers where customer_id = ${customerId})`;
}

/** Payers with what tells them apart. A consolidated one has no contract and no user. */
export function namedPayers(ctx: Context) {
  return ctx
    .from('payers')
    .innerJoin('customers', 'customers.id', 'payers.customer_id')
    .leftJoin('contracts', 'contracts.id', 'payers.contract_id')
    .leftJoin('people', 'people.id', 'contracts.user_id')
    .select([
      'payers.id',
      'payers.contract_id',
      'contracts.contract_no',
      'contracts.user_id',
      'people.name as user_name',
      'customers.code as customer_code',
      'customers.name as customer_name',
    ]);
}

/** The same, with where each stands today. */
export function accounts(ctx: Context) {
  return namedPayers(ctx).select([
    sql<PaymentType>`coalesce(contracts.payment_type, ${sql.lit(PaymentType.consolidated)})`.as(
      'payment_type',
    ),
    balance.as('balance'),
    overdueAmount(ctx.today).as('overdue_amount'),
  ]);
}
