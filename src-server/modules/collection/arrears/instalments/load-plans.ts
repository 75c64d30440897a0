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
import { debtKeyOf } from '@server/modules/billing/ledger/debt-key';
import { lastDayToPay } from '../debts';
import { GRACE_DAYS } from '../record-queries';

export type FullPlan = InstalmentPlan & { payer_id: PayerId; debt_keys: string[] };

const open = sql<number>`(
  select coalesce(sum(remaining), 0) from open_items join ledger_entries entry on entry.id = entry_id
    left join invoices on invoices.id = entry.invoice_id and entry.kind = ${sql.lit(EntryKind.invoice)}
  where open_items.payer_id = instalment_plans.payer_id and remaining > 0
    and coalesce(${debtKeyOf()}, entry.id::text) = any(debt_keys))`;

/** Newest first. */
export async function loadPlans(ctx: Context, payerIds: readonly PayerId[]): Promise<FullPlan[]> {
  const plans = await ctx
    .from('instalment_plans')
    .selectAll()
    .select(open.as('open'))
    .where(isAnyOf('payer_id', payerIds))
    .orderBy('id', 'desc')
    .execute();
  return plans.map((plan) => {
    const instalments = withRemaining(plan.instalments, plan.open);
    const next = instalments.find(({ remaining }) => remaining > 0);
    let state: PlanState = PlanState.kept;
    if (plan.withdrawn_on !== null) state = PlanState.withdrawn;
    else if (!next) state = PlanState.done;
    else if (addDays(lastDayToPay(next.due_on), GRACE_DAYS) < ctx.today) state = PlanState.broken;
    return { ...plan, instalments, state };
  });
}
