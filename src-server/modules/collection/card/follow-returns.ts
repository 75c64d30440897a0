import * as z from 'zod';
import { endpoint } from '@shared/api/kit/endpoint';
import { present } from '@shared/kit/collections';
import { Role } from '@shared/enums/roles';
import { paymentsWithReturns, returnsOf, sessionOfPayment } from '@server/adapters/stripe-returns';
import { systemActor } from '@server/core/actor';
import type { App } from '@server/core/app';
import { after, DAY_MS, HOUR_MS } from '@server/core/durations';
import type { Job } from '@server/core/job';
import { run } from '@server/core/run';
import { implement } from '@server/core/use-case';
import { bookReturns } from './book-returns';
import { settle } from './settle-checkout';

/** A refund can fail for about a month, and a dispute be decided months after it was opened. */
const WATCHED_MS = { refunds: 45 * DAY_MS, disputes: 365 * DAY_MS };

/** Not served: only what Stripe has said may call it. False if another answer was taken in first. */
const recordReturns = implement(
  endpoint({
    name: 'card.recordReturns',
    title: 'カード払いの返金・チャージバックを登録',
    method: 'POST',
    path: '',
    who: [Role.Syscon],
    input: z.object({ id: z.int(), version: z.int(), returned: z.int(), disputed: z.boolean() }),
    output: z.boolean(),
  }),
  async (ctx, { id, version, returned, disputed }) => {
    const checkout = await ctx.db
      .selectFrom('checkouts')
      .selectAll()
      .where('id', '=', id)
      .forUpdate()
      .executeTakeFirstOrThrow();
    if (checkout.version !== version) return false;
    const taken = disputed ? 'チャージバック' : 'Stripeで返金';
    await bookReturns(
      ctx,
      checkout,
      returned,
      returned < checkout.returned ? '返金・チャージバックの取消' : taken,
    );
    await ctx.db
      .updateTable('checkouts')
      .set({ returned, version: version + 1 })
      .where('id', '=', id)
      .execute();
    return true;
  },
);

/** Asks Stripe what has gone back from a payment, and takes that in. It may be called any number of times. */
export async function followReturns(app: App, paymentId: string): Promise<void> {
  const { db } = app.database;
  const stripe = present(app.settings.stripe, 'Stripe settings');
  const session = await sessionOfPayment(stripe, paymentId);
  // Word of the refund may come before word of the payment.
  await settle(app, session);

  for (let taken = false; !taken;) {
    const checkout = await db
      .selectFrom('checkouts')
      .selectAll()
      .where('session_id', '=', session.id)
      .executeTakeFirst();
    if (checkout?.status !== 'paid') return;
    const { id, version, company_id, amount } = checkout;
    const { refunded, disputed } = await returnsOf(stripe, paymentId);
    const returned = Math.min(amount, refunded + disputed);
    if (returned === checkout.returned) {
      const same = db
        .updateTable('checkouts')
        .set({ version: version + 1 })
        .where((eb) => eb.and({ id, version }));
      taken = (await same.executeTakeFirst()).numUpdatedRows > 0;
    } else {
      const input = { id, version, returned, disputed: disputed > 0 };
      taken = await run(app, { actor: systemActor(company_id, 'カード決済') }, recordReturns, input);
    }
  }
}

/** Finds refunds and disputes whose webhook was lost, or is not subscribed to. */
export const watchReturns: Job = {
  name: 'watch-card-returns',
  title: 'カード払いの返金の照合',
  cron: '43 * * * *',
  overdueAfterMs: 3 * HOUR_MS,
  transaction: 'none',
  async run({ app }, stopping) {
    const { settings, clock } = app;
    if (settings.demo || !settings.stripe) return;
    const since = {
      refunds: after(clock(), -WATCHED_MS.refunds),
      disputes: after(clock(), -WATCHED_MS.disputes),
    };
    const failures: unknown[] = [];
    for (const paymentId of await paymentsWithReturns(settings.stripe, since)) {
      if (stopping.aborted) break;
      await followReturns(app, paymentId).catch((error: unknown) => failures.push(error));
    }
    if (failures.length > 0) throw failures[0];
  },
};
