import * as api from '@shared/api/collection/pay-links';
import { unique } from '@shared/kit/collections';
import { familyPath } from '@shared/screens/family-screens';
import type { Context, PublicContext } from '@server/core/context';
import { notFound } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { Row } from '@server/db/schema';
import { contactOf } from '@server/modules/office/company/contact';
import { askAbout, pretendPaid } from '../check-checkout';
import { openCheckout } from '../start-checkout';
import { billOf, debtsOf, followLink, paysItself } from './linked-bill';

const talksToStripe = { transaction: 'none' } as const;

export const openLink = implement(
  api.openLink,
  async (visit, { token }) => {
    const [ctx, link] = await followLink(visit, token);
    const debts = await debtsOf(ctx, link);
    const { due, amount, obstacle } = await billOf(ctx, link, debts);
    const { name, phone } = await contactOf(ctx.db, ctx.companyId);
    const settled = debts.every(({ is_void }) => is_void) ? 'void' : 'settled';
    return {
      data: {
        ...{ company_id: ctx.companyId, issuer: name, phone },
        months: unique(debts.map(({ month }) => month)),
        state: due > 0 ? ('due' as const) : settled,
        amount: due,
        card_amount: obstacle === null ? amount : 0,
        automatic: await paysItself(ctx, debts),
      },
    } as const;
  },
  { transaction: 'snapshot' },
);

export const payByLink = implement(
  api.payByLink,
  async (visit, { token, amount }) => {
    const [ctx, link] = await followLink(visit, token);
    return openCheckout(
      ctx,
      {
        owner: { link: link.name },
        loadBill: async () => billOf(ctx, link, await debtsOf(ctx, link)),
        returnPath: ({ id }) => familyPath('pay.link', { token, checkout: id }),
      },
      amount,
    );
  },
  talksToStripe,
);

async function checkoutOf(
  visit: PublicContext,
  token: string,
  id: number,
): Promise<[Context, Row<'checkouts'>]> {
  const [ctx, { name }] = await followLink(visit, token);
  const checkout = ctx.db.selectFrom('checkouts').selectAll().where('id', '=', id).where('link', '=', name);
  return [ctx, await checkout.executeTakeFirstOrThrow(notFound)];
}

export const checkLinkPayment = implement(
  api.checkLinkPayment,
  async (visit, { token, checkout }) => askAbout(...(await checkoutOf(visit, token, checkout))),
  talksToStripe,
);

export const simulateLinkPayment = implement(
  api.simulateLinkPayment,
  async (visit, { token, checkout }) => pretendPaid(...(await checkoutOf(visit, token, checkout))),
  talksToStripe,
);
