// Cards that Stripe keeps for us. Hiyori holds only their ids, brands, last digits and expiry.
import type Stripe from 'stripe';
import type { Month } from '@shared/japanese/calendar';
import { present } from '@shared/kit/collections';
import {
  endById,
  stateById,
  stateOfIntent,
  unlessMissing,
  withStripe,
  type SessionState,
  type StripeSettings,
} from './stripe';

export interface KeptCard {
  stripe_customer: string;
  payment_method: string;
  brand: string;
  last4: string;
  expires: Month;
  authentication: string | null;
}

export type SetupState = 'open' | 'expired' | KeptCard;

export interface NewCharge extends Pick<KeptCard, 'stripe_customer' | 'payment_method'> {
  key: string;
  amount: number;
  label: string;
  /** Names the debt in a way that outlasts a restore from backup. */
  reference: string;
}

export interface CardVault {
  openSetup: (setup: {
    customer: string | null;
    returnUrl: string;
    expiresAt: Date;
  }) => Promise<{ id: string; url: string }>;
  askSetup: (id: string) => Promise<SetupState>;
  forget: (paymentMethod: string) => Promise<void>;
  /** The payments that have taken money, or are taking it, under a charge's reference. */
  taken: (charge: NewCharge) => Promise<{ id: string; yen: number }[]>;
  /** Makes a payment that takes nothing until it is confirmed. Null if Stripe will have none on that card. */
  prepare: (charge: NewCharge) => Promise<string | null>;
  /** Stripe lets a payment succeed once, so this may be called any number of times. */
  confirm: (id: string, yen: number) => Promise<SessionState>;
}

/** Stripe understood, and asking again would change nothing. */
const isRefusal = (error: unknown): boolean =>
  [400, 402, 404].includes((error as { statusCode?: number }).statusCode ?? 0);

function keptBy({ customer, setup_intent }: Stripe.Checkout.Session): SetupState {
  const intent = setup_intent as Stripe.SetupIntent | null;
  if (intent?.status !== 'succeeded') return 'open';
  const { id, card } = intent.payment_method as Stripe.PaymentMethod;
  const { brand, last4, exp_year, exp_month } = present(card, 'the card');
  const attempt = intent.latest_attempt as Stripe.SetupAttempt | null;
  return {
    ...{ stripe_customer: customer as string, payment_method: id, brand, last4 },
    expires: `${exp_year}-${String(exp_month).padStart(2, '0')}`,
    authentication: attempt?.payment_method_details.card?.three_d_secure?.result ?? null,
  };
}

export function stripeVault(settings: StripeSettings): CardVault {
  const using = <T>(work: (stripe: Stripe) => Promise<T>): Promise<T> => withStripe(settings, work);

  return {
    openSetup: ({ customer, returnUrl, expiresAt }) =>
      using(async ({ checkout, customers }) => {
        const known =
          customer === null ? null : await customers.retrieve(customer).catch(unlessMissing(null));
        const { id, url } = await checkout.sessions.create({
          mode: 'setup',
          locale: 'ja',
          currency: 'jpy',
          allowed_payment_method_types: ['card'],
          payment_method_options: { card: { request_three_d_secure: 'any' } },
          ...(known && !known.deleted ? { customer: known.id } : { customer_creation: 'always' }),
          success_url: returnUrl,
          cancel_url: returnUrl,
          expires_at: Math.floor(expiresAt.getTime() / 1000),
        });
        return { id, url: present(url, "the session's page") };
      }),

    askSetup: (id) =>
      using(async ({ checkout }) => {
        const expand = ['setup_intent.payment_method', 'setup_intent.latest_attempt'];
        const session = await checkout.sessions.retrieve(id, { expand }).catch(unlessMissing(null));
        return !session || session.status === 'expired' ? 'expired' : keptBy(session);
      }),

    forget: (id) =>
      using(async ({ paymentMethods }) => {
        // A refusal means that it is gone already.
        await paymentMethods.detach(id).catch((error: unknown) => {
          if (!isRefusal(error)) throw error;
        });
      }),

    // A list is up to date at once, which a search is not.
    taken: ({ stripe_customer: customer, reference }) =>
      using(async ({ paymentIntents }) => {
        const list = await paymentIntents.list({ customer, limit: 100 }).catch(unlessMissing(null));
        return (list?.data ?? [])
          .filter(({ metadata }) => metadata.hiyori_debt === reference)
          .filter(({ status }) => status === 'succeeded' || status === 'processing')
          .map(({ id, amount }) => ({ id, yen: amount }));
      }),

    prepare: ({ key, stripe_customer: customer, payment_method, amount, label, reference }) =>
      using(({ paymentIntents }) =>
        paymentIntents
          .create(
            {
              ...{ amount, currency: 'jpy', customer, payment_method, description: label },
              allowed_payment_method_types: ['card'],
              metadata: { hiyori_debt: reference },
            },
            { idempotencyKey: key },
          )
          .then(
            ({ id }) => id,
            (error: unknown) => {
              if (isRefusal(error)) return null;
              throw error;
            },
          ),
      ),

    confirm: (id) =>
      using((stripe) =>
        stripe.paymentIntents
          .confirm(id, { off_session: true })
          .then(stateOfIntent, async (error: unknown) => {
            // A decline, a rival worker and a lost answer all come as errors. The payment itself says which it was.
            const state = await stateById(stripe, id);
            if (state.state !== 'open') return state;
            if (!isRefusal(error)) throw error;
            const ended = await endById(stripe, id);
            return ended.state === 'expired' ? { id, state: 'declined', reason: 'unusable' } : ended;
          }),
      ),
  };
}
