// The one place where a card payment reaches the ledger, whether a webhook, the payer's return or the job learns of it.
import * as z from 'zod';
import { endpoint } from '@shared/api/kit/endpoint';
import { EntryKind, PaymentType } from '@shared/enums/billing';
import { Role } from '@shared/enums/roles';
import type { SessionState } from '../../adapters/stripe';
import { systemActor } from '../../core/actor';
import type { App } from '../../core/app';
import { run } from '../../core/run';
import { implement } from '../../core/use-case';
import { loadBook } from '../receivables/book-store';
import { commitEntry } from '../receivables/commit-entry';

/** Not served: only what Stripe has said may call it. */
const recordCardPayment = implement(
  endpoint({
    name: 'card.record',
    title: 'カード払いの入金を登録',
    method: 'POST',
    path: '',
    who: [Role.Syscon],
    input: z.object({ id: z.int() }),
    output: z.void(),
  }),
  async (ctx, { id }) => {
    const { db, today } = ctx;
    const checkout = await db
      .updateTable('checkouts')
      .set({ status: 'paid' })
      .where('id', '=', id)
      .where('status', '<>', 'paid')
      .returning('session_id')
      .executeTakeFirst();
    if (!checkout) return;

    const items = await db
      .selectFrom('checkout_items')
      .selectAll()
      .where('checkout_id', '=', id)
      .orderBy('debt_id')
      .execute();
    for (const { payer_id, debt_id, amount } of items) {
      const book = await loadBook(ctx, payer_id);
      const payment = book.post({
        kind: EntryKind.payment,
        amount: -amount,
        entry_on: today,
        invoice_id: book.entry(debt_id).invoice_id,
        method: PaymentType.card,
        note: checkout.session_id,
      });
      const { data } = await commitEntry(ctx, book, payment);
      await db
        .updateTable('checkout_items')
        .set({ payment_id: data.id })
        .where('checkout_id', '=', id)
        .where('debt_id', '=', debt_id)
        .execute();
    }
  },
  { books: true },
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
  if (session.state === 'expired')
    await db
      .updateTable('checkouts')
      .set({ status: 'expired' })
      .where('id', '=', checkout.id)
      .where('status', '=', 'open')
      .execute();
  if (session.state !== 'paid') return;

  if (session.yen !== checkout.amount)
    throw new Error(`${session.id} was paid in another amount than was asked for`);
  await run(app, { actor: systemActor(checkout.company_id, 'カード決済') }, recordCardPayment, {
    id: checkout.id,
  });
}
