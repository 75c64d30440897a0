// A plan's state is never stored. It follows what is left of its debts, so a reversed payment shows at once.
import { sql } from 'kysely';
import type { InstalmentPlan } from '@shared/api/collection/arrears';
import { PlanState } from '@shared/enums/arrears';
import { EntryKind } from '@shared/enums/billing';
import { addDays } from '@shared/japanese/calendar';
import { withRemaining } from '@shared/rules/instalments';
import type { Context } from '@server/core/context';
import { isAnyOf } from '@server/db/bulk';
import type { PayerId } from '@server/db/known';
import { keyOfDebt, lastDayToPay, stillOwedOf } from '../debts';
import { GRACE_DAYS } from '../record-queries';

export type FullPlan = InstalmentPlan & { payer_id: PayerId; debt_keys: string[] };

/** A write-off is the company's own bookkeeping, and pays no instalment. */
const writtenOff = sql<number>`(
  select coalesce(sum(allocations.amount), 0) from allocations join ledger_entries credit on credit.id = credit_id
  where allocations.payer_id = instalment_plans.payer_id and credit.id > after_entry_id
    and credit.kind = ${sql.lit(EntryKind.writeOff)} and ${keyOfDebt('debit_id')} = any(debt_keys))`;

/** Newest first. */
export async function loadPlans(ctx: Context, payerIds: readonly PayerId[]): Promise<FullPlan[]> {
  const plans = await ctx.db
    .selectFrom('instalment_plans')
    .selectAll()
    .select([stillOwedOf('instalment_plans').as('open'), writtenOff.as('written_off')])
    .where(isAnyOf('payer_id', payerIds))
    .orderBy('id', 'desc')
    .execute();
  return plans.map((plan) => {
    const instalments = withRemaining(plan.instalments, plan.open + plan.written_off);
    const next = instalments.find(({ remaining }) => remaining > 0);
    let state: PlanState = PlanState.kept;
    if (plan.withdrawn_on !== null) state = PlanState.withdrawn;
    else if (!next) state = PlanState.done;
    else if (plan.open === 0) state = PlanState.writtenOff;
    else if (addDays(lastDayToPay(next.due_on), GRACE_DAYS) < ctx.today) state = PlanState.broken;
    return { ...plan, instalments, state };
  });
}
