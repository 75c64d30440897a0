// One charge, in steps that any process may repeat: reserve the debt, make the payment at Stripe, store its id, confirm it.
// Nothing is taken before the id is stored, and Stripe lets a payment succeed once.
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { ChargeStatus } from '@shared/enums/card';
import { addDays } from '@shared/japanese/calendar';
import { present } from '@shared/kit/collections';
import { CARD_DAYS } from '@shared/rules/card-terms';
import type { Context } from '@server/core/context';
import { inTransaction } from '@server/core/transaction';
import type { Row } from '@server/db/schema';
import { isChargeable, ofCoveringCard } from '@server/modules/billing/ledger/card-state';
import { debtKeyOf } from '@server/modules/billing/ledger/debt-key';
import { labelOf, payableByCard } from '../card-bill';
import { closeCheckout, gatewayOf, vaultOf } from '../gateway';
import { addCheckout, holdRivals } from '../reserve-checkout';
import { settle } from '../settle-checkout';
import { isTold } from './announce-charges';
import { failAttempt } from './fail-charge';

type Checkout = Row<'checkouts'>;

export interface Due {
  id: number;
  payer_id: Row<'card_charges'>['payer_id'];
  debt_id: number;
  card_id: number;
  /** Never more than was announced. */
  amount: number;
  label: string;
  reference: string;
}

function isDue(ctx: Context): RawBuilder<SqlBool> {
  return sql`card_charges.status = ${sql.lit(ChargeStatus.announced)}
    and charge_on between ${addDays(ctx.today, -CARD_DAYS.late)} and ${ctx.today}
    and ${payableByCard} and ${isChargeable} and ${ofCoveringCard('account_id')} = card_charges.account_id
    and ${isTold(ctx)}`;
}

/** The charges that may be made today, or that one of them. */
export async function dueCharges(ctx: Context, id?: number): Promise<Due[]> {
  const rows = await ctx.db
    .selectFrom('card_charges')
    .innerJoin('invoices', 'invoices.id', 'card_charges.invoice_id')
    .innerJoin('open_items', 'entry_id', 'debt_id')
    .select(['card_charges.id', 'card_charges.payer_id', 'debt_id', 'invoices.month', 'invoices.number'])
    .select([
      ofCoveringCard('id').$notNull().as('card_id'),
      sql<number>`least(card_charges.amount, remaining)`.as('amount'),
      sql<string>`invoices.payer_id || ' ' || ${debtKeyOf()}`.as('reference'),
    ])
    .where('card_charges.company_id', '=', ctx.companyId)
    .$if(id !== undefined, (query) => query.where('card_charges.id', '=', present(id)))
    .where(isDue(ctx))
    .orderBy('charge_on')
    .orderBy('card_charges.id')
    .execute();
  return rows.map((row) => ({ ...row, label: labelOf(row.month, row.number) }));
}

/** The charge's open attempt. Null if it is no longer due, or someone is paying by hand. */
function reserve(outer: Context, { id, debt_id }: Due): Promise<Checkout | null> {
  return inTransaction(outer.db, {}, async (db) => {
    const ctx = { ...outer, db };
    const [rival] = await holdRivals(ctx, [debt_id]);
    if (rival) return rival.card_id === null ? null : rival;
    const [due] = await dueCharges(ctx, id);
    if (!due) return null;
    const checkout = await addCheckout(ctx, { card_id: due.card_id }, [due]);
    await db.updateTable('card_charges').set({ checkout_id: checkout.id }).where('id', '=', id).execute();
    return checkout;
  });
}

/** Gives the attempt its payment at Stripe, and returns it as it then stands. */
async function prepare(
  { app, db }: Context,
  attempt: Checkout,
  { label, reference }: Due,
): Promise<Checkout> {
  const vault = vaultOf(app.settings);
  const card = await db
    .selectFrom('saved_cards')
    .selectAll()
    .where('id', '=', attempt.card_id)
    .executeTakeFirstOrThrow();
  const reread = db.selectFrom('checkouts').selectAll().where('id', '=', attempt.id);
  if (card.status !== 'active') return attempt;
  const order = {
    ...{ key: attempt.key, amount: attempt.amount, label, reference },
    ...{ stripe_customer: present(card.stripe_customer), payment_method: present(card.payment_method) },
  };

  // A database that was restored from a backup has forgotten what was charged after it.
  let payment: { id: string | null; yen: number } | undefined;
  for (const taken of await vault.taken(order))
    if (
      !(await db.selectFrom('checkouts').select('id').where('session_id', '=', taken.id).executeTakeFirst())
    )
      payment = taken;
  payment ??= { id: await vault.prepare(order), yen: attempt.amount };
  if (payment.id === null) await failAttempt(app, attempt, 'unusable');
  else
    await sql`
      with stored as (update checkouts set session_id = ${payment.id}, amount = ${payment.yen}
        where id = ${attempt.id} and status = 'open' and session_id is null returning id, amount)
      update checkout_items set amount = stored.amount from stored where checkout_id = stored.id`.execute(db);
  return reread.executeTakeFirstOrThrow();
}

export async function chargeCard(ctx: Context, due: Due): Promise<void> {
  const { app } = ctx;
  const reserved = await reserve(ctx, due);
  if (!reserved) return;
  const attempt = reserved.session_id === null ? await prepare(ctx, reserved, due) : reserved;
  if (attempt.status !== 'open') return;
  if (attempt.session_id === null) return closeCheckout(app, attempt);

  const known = await gatewayOf(app.settings).ask(attempt.session_id);
  if (known.state !== 'open') return settle(app, known);
  // Stripe has been asked since it was read: money may have come, or the card been removed.
  const [still] = await dueCharges(ctx, due.id);
  if (still?.card_id !== attempt.card_id || still.amount !== attempt.amount)
    return closeCheckout(app, attempt);
  await settle(app, await vaultOf(app.settings).confirm(attempt.session_id, attempt.amount));
}
