import { sql } from 'kysely';
import { PlanState } from '@shared/enums/arrears';
import type { Context } from '@server/core/context';
import type { Account } from '@server/modules/billing/receipts/account';
import { keyOfDebt } from '@server/modules/collection/arrears/debts';
import { loadPlans } from '@server/modules/collection/arrears/instalments/load-plans';

/** A family that keeps to its instalments is not told that those debts are late, or that they once failed. */
export async function withPlan(ctx: Context, account: Account): Promise<Account> {
  const { payerId } = account.book;
  const plan = (await loadPlans(ctx, [payerId])).find(({ state }) => state === PlanState.kept);
  if (!plan) return account;
  const covered = await ctx.db
    .selectFrom('open_items')
    .select('entry_id')
    .where('payer_id', '=', payerId)
    .where(sql<boolean>`${keyOfDebt('entry_id')} = any(${plan.debt_keys}::text[])`)
    .execute();
  const instalment = plan.instalments.find(({ remaining }) => remaining > 0);
  const debits = new Map(account.debits);
  for (const { entry_id } of covered) debits.set(entry_id, { instalment });
  return { ...account, debits };
}
