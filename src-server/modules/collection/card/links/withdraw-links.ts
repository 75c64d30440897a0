import * as api from '@shared/api/collection/pay-links';
import { find } from '@server/core/records';
import { implement } from '@server/core/use-case';

export const withdrawLinks = implement(api.withdrawLinks, async (ctx, input) => {
  const { id, company_id } = await find(ctx, 'payers', input.id);
  await ctx.db
    .insertInto('link_withdrawals')
    .values({ company_id, payer_id: id, withdrawn_at: ctx.now, withdrawn_by: ctx.actor.name })
    .execute();
  ctx.audit({ subject: { table: 'payers', id } });
  return { message: 'これまでのお支払いリンクを無効にしました' };
});
