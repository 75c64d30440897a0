import { sql, type RawBuilder, type SqlBool } from 'kysely';
import type * as api from '@shared/api/collection/arrears';
import { HoldState } from '@shared/enums/arrears';
import type { Context } from '@server/core/context';
import { payersAt, payersFound } from '@server/modules/billing/ledger/payer-queries';
import { debts, isInArrears, isOfAge } from './debts';
import { isAtStage, isOnHold } from './record-queries';

/** The ids of payers, each a group of its rows of `open_items`. */
export function payersInArrears(ctx: Context, search: api.ArrearsSearch) {
  const { customer_id, age, payment_type, stage, hold, debit_failed, q } = search;
  const owes = (condition: RawBuilder<SqlBool>): RawBuilder<SqlBool> =>
    sql`open_items.payer_id in (select payer_id from ${debts(ctx)} where ${condition})`;

  // Left joins, so that the planner drops them unless a filter or the sort looks there.
  let query = ctx
    .from('open_items')
    .leftJoin('payers', 'payers.id', 'open_items.payer_id')
    .leftJoin('contracts', 'contracts.id', 'payers.contract_id')
    .select('open_items.payer_id as id')
    .where(isInArrears(ctx))
    .groupBy('open_items.payer_id');
  if (age !== null) query = query.where(owes(isOfAge(age)));
  if (debit_failed) query = query.where(owes(sql`debit_failure is not null`));
  if (customer_id !== null) query = query.where('open_items.payer_id', 'in', payersAt(customer_id));
  if (payment_type !== null) query = query.where('payers.payment_type', '=', payment_type);
  if (stage !== null) query = query.where(isAtStage(ctx, stage));
  if (hold !== null) query = query.where(isOnHold(ctx, 'open_items.payer_id'), '=', hold === HoldState.held);
  return q === null ? query : query.where('open_items.payer_id', 'in', payersFound(ctx, q));
}
