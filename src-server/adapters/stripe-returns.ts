// Money that goes back to a payer. Events come late, twice and in any order, so Stripe is always asked how things stand.
import { sum, unique } from '@shared/kit/collections';
import { paymentOf, stateOf, withStripe, type SessionState, type StripeSettings } from './stripe';

const PAGE = { limit: 100 };
const ALL = { limit: 10_000 };
/** An inquiry (`warning_…`) takes no money, a dispute that is won gives it back, and a prevented one is a refund. */
const FUNDS_KEPT = /^(warning_|won$|prevented$)/;

/** Null for a payment that was not made through Checkout. */
export function sessionOfPayment(
  settings: StripeSettings,
  payment_intent: string,
): Promise<SessionState | null> {
  return withStripe(settings, async ({ checkout }) => {
    const [session] = (await checkout.sessions.list({ payment_intent })).data;
    return session ? stateOf(session) : null;
  });
}

export function returnsOf(
  settings: StripeSettings,
  payment_intent: string,
): Promise<Record<'refunded' | 'disputed', number>> {
  return withStripe(settings, async (stripe) => {
    const refunds = await stripe.refunds.list({ payment_intent, ...PAGE }).autoPagingToArray(ALL);
    const disputes = await stripe.disputes.list({ payment_intent, ...PAGE }).autoPagingToArray(ALL);
    return {
      refunded: sum(refunds, ({ status, amount }) =>
        status === 'failed' || status === 'canceled' ? 0 : amount,
      ),
      disputed: sum(disputes, ({ status, amount }) => (FUNDS_KEPT.test(status) ? 0 : amount)),
    };
  });
}

/** The payments with a refund or a dispute made since those times. */
export function paymentsWithReturns(
  settings: StripeSettings,
  since: Record<'refunds' | 'disputes', Date>,
): Promise<string[]> {
  const from = (time: Date): object => ({ created: { gte: Math.floor(time.getTime() / 1000) }, ...PAGE });
  return withStripe(settings, async (stripe) => {
    const refunds = await stripe.refunds.list(from(since.refunds)).autoPagingToArray(ALL);
    const disputes = await stripe.disputes.list(from(since.disputes)).autoPagingToArray(ALL);
    return unique([...refunds, ...disputes].flatMap((each) => paymentOf(each) ?? []));
  });
}
