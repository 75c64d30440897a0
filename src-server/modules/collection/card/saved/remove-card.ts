import { sql } from 'kysely';
import { ChargeReason } from '@shared/enums/card';
import type { Context } from '@server/core/context';
import { wake } from '@server/core/job';
import { hold } from '@server/core/locks';
import { endCharges } from './announce-charges';
import { auditCard } from './follow-setup';
import { watchSavedCards } from './watch-saved-cards';

/** It takes effect at once, whether or not Stripe can be reached. A page that is still open there can save nothing. */
export async function removeCard(ctx: Context, accountId: number): Promise<void> {
  await hold(ctx, 'checkouts');
  const ended = await ctx.db
    .updateTable('saved_cards')
    .set({ ended_at: ctx.now, status: sql`case status when 'active' then 'ended' else status end` })
    .where('account_id', '=', accountId)
    .where('status', '<>', 'ended')
    .returning('last4')
    .execute();
  await endCharges(ctx, sql`card_charges.account_id = ${accountId}`, sql.lit(ChargeReason.noCard));
  await auditCard(ctx, accountId, ended.find(({ last4 }) => last4 !== null)?.last4 ?? null);
  wake(ctx, watchSavedCards);
}
