import { sql } from 'kysely';
import { after, HOUR_MS, MINUTE_MS } from '@server/core/durations';
import type { Job } from '@server/core/job';
import { payableByCard } from './card-bill';
import { closeCheckout, gatewayOf } from './gateway';
import { settle } from './settle-checkout';

/** Finds payments whose webhook was lost, and ends sessions for debts that were settled another way. */
export const watchCheckouts: Job = {
  name: 'watch-checkouts',
  title: 'カード払いの照合',
  cron: '*/5 * * * *',
  overdueAfterMs: 30 * MINUTE_MS,
  transaction: 'none',
  async run({ app }, stopping) {
    const { settings, database, clock } = app;
    if (!settings.demo && !settings.stripe) return;
    const open = await database.db
      .selectFrom('checkouts')
      .selectAll()
      .select(
        sql<boolean>`created_at < ${after(clock(), -HOUR_MS)} or exists (
          select from checkout_items where checkout_id = checkouts.id and not exists (
            select from open_items
            where entry_id = debt_id and remaining = checkout_items.amount and ${payableByCard}))`.as(
          'outdated',
        ),
      )
      .where('status', '=', 'open')
      .execute();

    // One session that cannot be settled must not hold up the others.
    const failures: unknown[] = [];
    for (const checkout of open) {
      if (stopping.aborted) break;
      try {
        if (checkout.outdated) await closeCheckout(app, checkout);
        else if (checkout.session_id !== null)
          await settle(app, await gatewayOf(settings).ask(checkout.session_id));
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
  },
};
