// A debt is in one open checkout at most, so a family, a link and a saved card cannot pay it at once.
import { randomUUID } from 'node:crypto';
import { sum } from '@shared/kit/collections';
import type { Context } from '@server/core/context';
import { hold } from '@server/core/locks';
import { insertMany, isAnyOf } from '@server/db/bulk';
import type { Row } from '@server/db/schema';
import type { CardItem } from './card-bill';

type Checkout = Row<'checkouts'>;
type Writer = Pick<Context, 'db' | 'companyId' | 'now'>;

export type Owner = { account_id: number } | { link: string } | { card_id: number };

/** Takes the lock under which `addCheckout` may follow. */
export async function holdRivals(ctx: Writer, debtIds: readonly number[]): Promise<Checkout[]> {
  await hold(ctx, 'checkouts');
  return ctx.db
    .selectFrom('checkouts')
    .selectAll()
    .where('status', '=', 'open')
    .where(
      'id',
      'in',
      ctx.db.selectFrom('checkout_items').select('checkout_id').where(isAnyOf('debt_id', debtIds)),
    )
    .execute();
}

export async function addCheckout(
  { db, companyId: company_id, now }: Writer,
  owner: Owner,
  items: readonly CardItem[],
): Promise<Checkout> {
  const checkout = await db
    .insertInto('checkouts')
    .values({
      ...owner,
      company_id,
      key: randomUUID(),
      amount: sum(items, ({ amount }) => amount),
      created_at: now,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  await insertMany(
    db,
    'checkout_items',
    items.map(({ payer_id, debt_id, label, amount }) => ({
      ...{ payer_id, debt_id, label, amount },
      ...{ company_id, checkout_id: checkout.id },
    })),
  );
  return checkout;
}
