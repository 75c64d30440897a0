import * as api from '@shared/api/collection/card';
import { present } from '@shared/kit/collections';
import { familyPath } from '@shared/screens/family-screens';
import type { App } from '@server/core/app';
import type { Context } from '@server/core/context';
import { after, HOUR_MS, MINUTE_MS } from '@server/core/durations';
import { conflict } from '@server/core/refusal';
import { inTransaction } from '@server/core/transaction';
import { implement } from '@server/core/use-case';
import { isAnyOf } from '@server/db/bulk';
import type { Db, Row } from '@server/db/schema';
import { loadCardBill, type CardBill } from './card-bill';
import { closeCheckout, gatewayOf, kindly } from './gateway';
import { settle } from './settle-checkout';
import { addCheckout, holdRivals, type Owner } from './reserve-checkout';

type Checkout = Row<'checkouts'>;

const LIFETIME_MS = HOUR_MS;
/** Stripe makes no session with under 30 minutes to run, so an older one is replaced rather than reused. */
const REUSED_FOR_MS = 25 * MINUTE_MS;

/** Someone who is about to pay on Stripe's page. */
export interface Visitor {
  owner: Owner;
  loadBill: () => Promise<CardBill>;
  /** Where Stripe sends them back to. */
  returnPath: (checkout: Checkout) => string;
}

/**
 * A second tab gets the same page, and any other request for a debt first ends the earlier session at Stripe.
 * No transaction is open while Stripe is asked.
 */
export function openCheckout(ctx: Context, visitor: Visitor, shown: number): Promise<{ data: api.Checkout }> {
  return kindly(ctx.app, async () => {
    let bill = checked(await visitor.loadBill(), shown);
    let held = await reserve(ctx, visitor.owner, bill);
    if (Array.isArray(held) || held.session_id !== null) {
      await catchUp(ctx.app, held);
      bill = checked(await visitor.loadBill(), shown);
      held = await reserve(ctx, visitor.owner, bill);
    }
    if (Array.isArray(held))
      throw conflict('別の画面でお支払いの手続き中です。しばらくしてから、もう一度お試しください。');

    const url = held.url ?? (await openSession(ctx, held, bill, visitor.returnPath(held)));
    ctx.audit({ after: { amount: shown } });
    return { data: { ...held, url, surplus: 0 } };
  });
}

export const startCheckout = implement(
  api.startCheckout,
  (ctx, { invoice_id, amount }) =>
    openCheckout(
      ctx,
      {
        owner: { account_id: present(ctx.actor.accountId) },
        loadBill: () => loadCardBill(ctx, invoice_id),
        returnPath: ({ id }) => familyPath('users.payment-redirect', { checkout: id }),
      },
      amount,
    ),
  { transaction: 'none' },
);

/** Rivals are ended. One's own page may have been paid, or made with keys that have since been changed. */
async function catchUp(app: App, held: Checkout | Checkout[]): Promise<void> {
  if (Array.isArray(held)) for (const rival of held) await closeCheckout(app, rival);
  else await settle(app, await gatewayOf(app.settings).ask(present(held.session_id)));
}

function checked(bill: CardBill, shown: number): CardBill {
  if (bill.obstacle !== null) throw conflict(bill.obstacle);
  if (bill.amount !== shown)
    throw conflict('お支払いいただく金額が変わりました。新しい金額をお確かめください。');
  return bill;
}

/** The checkout for this bill, or the others that stand in its way. */
function reserve(ctx: Context, owner: Owner, bill: CardBill): Promise<Checkout | Checkout[]> {
  return inTransaction(ctx.db, {}, async (db) => {
    const debtIds = bill.items.map(({ debt_id }) => debt_id);
    const rivals = await holdRivals({ ...ctx, db }, debtIds);
    const [rival] = rivals;
    if (rival) {
      const isOurs =
        Object.entries(owner).every(([column, value]) => Reflect.get(rival, column) === value) &&
        rival.created_at > after(ctx.now, -REUSED_FOR_MS);
      return isOurs && (await asksFor(db, rival, bill)) ? rival : rivals;
    }
    // A checkout paid since the bill was read is no longer a rival, and its debt must not be asked for again.
    const open = await db
      .selectFrom('open_items')
      .select(['entry_id as debt_id', 'remaining as amount'])
      .where(isAnyOf('entry_id', debtIds))
      .execute();
    return isSame(open, bill) ? addCheckout({ ...ctx, db }, owner, bill.items) : [];
  });
}

async function asksFor(db: Db, { id }: Checkout, bill: CardBill): Promise<boolean> {
  return isSame(
    await db.selectFrom('checkout_items').selectAll().where('checkout_id', '=', id).execute(),
    bill,
  );
}

function isSame(debts: readonly { debt_id: number; amount: number }[], { items }: CardBill): boolean {
  return (
    debts.length === items.length &&
    debts.every(({ debt_id, amount }) =>
      items.some((item) => item.debt_id === debt_id && item.amount === amount),
    )
  );
}

async function openSession(
  { app, db }: Context,
  { id, key, created_at }: Checkout,
  { items }: CardBill,
  returnPath: string,
): Promise<string> {
  const returnUrl = present(app.settings.publicUrl, 'the public URL') + returnPath;
  const session = await gatewayOf(app.settings).open({
    key,
    items,
    returnUrl,
    expiresAt: after(created_at, LIFETIME_MS),
  });
  // If another request has ended this checkout meanwhile, nobody is given its page.
  await db
    .updateTable('checkouts')
    .set({ session_id: session.id, url: session.url })
    .where('id', '=', id)
    .where('status', '=', 'open')
    .returning('id')
    .executeTakeFirstOrThrow(() => conflict('別の画面でお支払いの手続きが始まりました。'));
  return session.url;
}
