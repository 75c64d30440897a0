// The one place where a card payment reaches the ledger, whether a webhook, the payer's return or the job learns of it.
import * as z from 'zod';
import { endpoint } from '@shared/api/kit/endpoint';
import { Role } from '@shared/enums/roles';
import type { SessionState } from '@server/adapters/stripe';
import { systemActor } from '@server/core/actor';
import type { App } from '@server/core/app';
import { run } from '@server/core/run';
import { implement } from '@server/core/use-case';
import { holdPayers } from '@server/core/locks';
import { payItem } from './book-returns';
import { ChargeStatus } from '@shared/enums/card';
import { failAttempt } from './saved/fail-charge';

/** Not served: only what Stripe has said may call it. */
const recordCardPayment = implement(
  endpoint({
    name: 'card.record',
    title: 'カード払いの入金を登録',
    method: 'POST',
    path: '',
    who: [Role.Syscon],
    input: z.object({ id: z.int(), test: z.boolean() }),
    output: z.void(),
  }),
  async (ctx, { id, test }) => {
    const { db } = ctx;
    const checkout = await db
      .updateTable('checkouts')
      .set({ status: 'paid' })
      .where('id', '=', id)
      .where('status', '<>', 'paid')
      .returning('session_id')
      .executeTakeFirst();
    if (!checkout) return;
    await db
      .updateTable('card_charges')
      .set({ status: ChargeStatus.paid, reason: null, ended_on: ctx.today })
      .where('checkout_id', '=', id)
      .execute();

    const items = await db
      .selectFrom('checkout_items')
      .selectAll()
      .where('checkout_id', '=', id)
      .orderBy('debt_id')
      .execute();
    await holdPayers(
      ctx,
      items.map(({ payer_id }) => payer_id),
    );
    const note = `${test ? 'テスト決済 ' : ''}${checkout.session_id ?? ''}`;
    for (const item of items) await payItem(ctx, item, item.amount, note);
  },
);

/** Takes in what Stripe says of a session. It may be said any number of times, in any order. */
export async function settle(app: App, session: SessionState): Promise<void> {
  const { db } = app.database;
  const checkout = await db
    .selectFrom('checkouts')
    .selectAll()
    .where('session_id', '=', session.id)
    .executeTakeFirst();
  // The Stripe account may serve other programs too.
  if (!checkout || checkout.status === 'paid') return;
  if (session.state === 'declined') return failAttempt(app, checkout, session.reason);
  // It may have been charged under the old keys, so it is not tried again.
  if (session.state === 'unknown' && checkout.card_id !== null) return failAttempt(app, checkout, 'unusable');
  if (session.state === 'unknown')
    app.log.warn({ checkout_id: checkout.id }, 'a checkout made with other Stripe keys was given up');
  // A test card pays nothing, whichever key made its page.
  const isPretence = session.state === 'paid' && session.test && !app.settings.stripe?.allowsTests;
  if (session.state === 'expired' || session.state === 'unknown' || isPretence)
    await db
      .updateTable('checkouts')
      .set({ status: 'expired' })
      .where('id', '=', checkout.id)
      .where('status', '=', 'open')
      .execute();
  if (session.state !== 'paid' || isPretence) return;

  if (session.yen !== checkout.amount)
    throw new Error(`${session.id} was paid in another amount than was asked for`);
  await run(app, { actor: systemActor(checkout.company_id, 'カード決済') }, recordCardPayment, {
    id: checkout.id,
    test: session.test,
  });
}
