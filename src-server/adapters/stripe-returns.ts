// Money that goes back to a payer. Events come late, twice and in any order, so Stripe is always asked how things stand.
import { sum, unique } from '@shared/kit/collections';
import { paymentOf, stateById, stateOf, withStripe, type SessionState, type StripeSettings } from './stripe';

const PAGE = { limit: 100 };
const ALL = { limit: 10_000 };
/** An inquiry (`warning_…`) takes no money, a dispute that is won gives it back, and a prevented one is a refund. */
const FUNDS_KEPT = /^(warning_|won$|prevented$)/;

/** A payment that was not made through Checkout stands for itself. */
export function sessionOfPayment(settings: StripeSettings, payment_intent: string): Promise<SessionState> {
  return withStripe(settings, async (stripe) => {
    const [session] = (await stripe.checkout.sessions.list({ payment_intent })).data;
    return session ? stateOf(session) : stateById(stripe, payment_intent);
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
