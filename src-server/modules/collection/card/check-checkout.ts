import * as api from '@shared/api/collection/card';
import { sum } from '@shared/kit/collections';
import type { Context } from '@server/core/context';
import { find } from '@server/core/records';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { gatewayOf, kindly } from './gateway';
import { settle } from './settle-checkout';

async function describe(ctx: Context, id: number): Promise<{ data: api.Checkout }> {
  const checkout = await find(ctx, 'checkouts', id);
  const credits = await ctx.db
    .selectFrom('checkout_items')
    .innerJoin('open_items', 'open_items.entry_id', 'payment_id')
    .select('remaining')
    .where('checkout_id', '=', id)
    .execute();
  const surplus = sum(credits, ({ remaining }) => -remaining);
  return { data: { ...checkout, surplus, url: checkout.status === 'open' ? checkout.url : null } };
}

export const checkCheckout = implement(
  api.checkCheckout,
  async (ctx, { id }) => {
    const { status, session_id } = await find(ctx, 'checkouts', id);
    if (status === 'open' && session_id !== null)
      await settle(ctx.app, await kindly(ctx.app, () => gatewayOf(ctx.app.settings).ask(session_id)));
    return describe(ctx, id);
  },
  { transaction: 'none' },
);

export const simulateCheckout = implement(
  api.simulateCheckout,
  async (ctx, { id }) => {
    const { status, session_id, amount } = await find(ctx, 'checkouts', id);
    if (!ctx.app.settings.demo) throw conflict('この操作はデモでのみ使えます。');
    if (status === 'open' && session_id !== null)
      await settle(ctx.app, { id: session_id, state: 'paid', yen: amount, test: false });
    return describe(ctx, id);
  },
  { transaction: 'none' },
);
