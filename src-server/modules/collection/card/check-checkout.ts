import * as api from '@shared/api/collection/card';
import { sum } from '@shared/kit/collections';
import type { Context } from '@server/core/context';
import { find } from '@server/core/records';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { Row } from '@server/db/schema';
import { gatewayOf, kindly } from './gateway';
import { settle } from './settle-checkout';

type Checkout = Row<'checkouts'>;

async function describe({ db }: Context, { id }: Checkout): Promise<{ data: api.Checkout }> {
  const checkout = await db
    .selectFrom('checkouts')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  const credits = await db
    .selectFrom('checkout_items')
    .innerJoin('open_items', 'open_items.entry_id', 'payment_id')
    .select('remaining')
    .where('checkout_id', '=', id)
    .execute();
  const surplus = sum(credits, ({ remaining }) => -remaining);
  return { data: { ...checkout, surplus, url: checkout.status === 'open' ? checkout.url : null } };
}

export async function askAbout(ctx: Context, checkout: Checkout): Promise<{ data: api.Checkout }> {
  const { status, session_id } = checkout;
  if (status === 'open' && session_id !== null)
    await settle(ctx.app, await kindly(ctx.app, () => gatewayOf(ctx.app.settings).ask(session_id)));
  return describe(ctx, checkout);
}

export function requireDemo({ app }: Context): void {
  if (!app.settings.demo) throw conflict('この操作はデモでのみ使えます。');
}

export async function pretendPaid(ctx: Context, checkout: Checkout): Promise<{ data: api.Checkout }> {
  const { status, session_id, amount } = checkout;
  requireDemo(ctx);
  if (status === 'open' && session_id !== null)
    await settle(ctx.app, { id: session_id, state: 'paid', yen: amount, test: false });
  return describe(ctx, checkout);
}

export const checkCheckout = implement(
  api.checkCheckout,
  async (ctx, { id }) => askAbout(ctx, await find(ctx, 'checkouts', id)),
  { transaction: 'none' },
);

export const simulateCheckout = implement(
  api.simulateCheckout,
  async (ctx, { id }) => pretendPaid(ctx, await find(ctx, 'checkouts', id)),
  { transaction: 'none' },
);
