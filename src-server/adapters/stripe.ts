import type Stripe from 'stripe';

export interface StripeSettings {
  apiUrl: string;
  secretKey: string;
  webhookSecret: string;
}

export interface NewSession {
  /** The same key with the same order gives the same session. */
  key: string;
  items: readonly { label: string; amount: number }[];
  returnUrl: string;
  expiresAt: Date;
}

/** `unknown` is a session that these keys cannot see, since it was made with another account's or in another mode. */
export type SessionState = { id: string } & (
  { state: 'open' | 'expired' | 'unknown' } | { state: 'paid'; yen: number | null; test: boolean }
);

/** A hosted payment page. No card number reaches this server. */
export interface CardGateway {
  open: (session: NewSession) => Promise<{ id: string; url: string }>;
  ask: (id: string) => Promise<SessionState>;
  /** Ends a session, unless it has been paid meanwhile. */
  close: (id: string) => Promise<SessionState>;
}

/** Stripe did not answer, or refused. The message is Stripe's, and holds nothing of a family's. */
export class GatewayFailure extends Error {}

const TIMEOUT_MS = 15_000;

// Loaded on first use, since most installations and commands never need it.
async function clientOf({ apiUrl, secretKey }: StripeSettings): Promise<Stripe> {
  const { default: Client } = await import('stripe');
  const { hostname: host, port, protocol } = new URL(apiUrl);
  const secure = protocol === 'https:';
  return new Client(secretKey, {
    host,
    port: port || (secure ? 443 : 80),
    protocol: secure ? 'https' : 'http',
    timeout: TIMEOUT_MS,
    telemetry: false,
  });
}

export function stateOf({
  id,
  status,
  payment_status,
  currency,
  amount_total,
  livemode,
}: Stripe.Checkout.Session): SessionState {
  if (payment_status === 'paid')
    return { id, state: 'paid', yen: currency === 'jpy' ? amount_total : null, test: !livemode };
  return { id, state: status === 'expired' ? 'expired' : 'open' };
}

export async function withStripe<T>(
  settings: StripeSettings,
  work: (stripe: Stripe) => Promise<T>,
): Promise<T> {
  try {
    return await work(await clientOf(settings));
  } catch (error) {
    throw new GatewayFailure(String(error));
  }
}

type Sessions = Stripe['checkout']['sessions'];

function stateById(sessions: Sessions, id: string): Promise<SessionState> {
  return sessions.retrieve(id).then(stateOf, (error: unknown) => {
    if ((error as { code?: string }).code === 'resource_missing') return { id, state: 'unknown' };
    throw error;
  });
}

export function stripeGateway(settings: StripeSettings): CardGateway {
  const using = <T>(work: (sessions: Sessions) => Promise<T>): Promise<T> =>
    withStripe(settings, ({ checkout }) => work(checkout.sessions));

  return {
    open: ({ key, items, returnUrl, expiresAt }) =>
      using(async (sessions) => {
        const { id, url } = await sessions.create(
          {
            mode: 'payment',
            locale: 'ja',
            allowed_payment_method_types: ['card'],
            adaptive_pricing: { enabled: false },
            client_reference_id: key,
            line_items: items.map(({ label, amount }) => ({
              quantity: 1,
              price_data: { currency: 'jpy', unit_amount: amount, product_data: { name: label } },
            })),
            success_url: returnUrl,
            cancel_url: returnUrl,
            expires_at: Math.floor(expiresAt.getTime() / 1000),
          },
          { idempotencyKey: key },
        );
        if (url === null) throw new Error('The session has no page');
        return { id, url };
      }),
    ask: (id) => using((sessions) => stateById(sessions, id)),
    // Stripe refuses to expire a session that is no longer open, and its state then says why.
    close: (id) => using((sessions) => sessions.expire(id).then(stateOf, () => stateById(sessions, id))),
  };
}

export const paymentOf = ({
  payment_intent,
}: Stripe.Charge | Stripe.Refund | Stripe.Dispute): string | undefined =>
  typeof payment_intent === 'string' ? payment_intent : payment_intent?.id;

/** The session that a webhook reports, a payment that may have been refunded or disputed, `other`, or `forged`. */
export async function readWebhook(
  settings: StripeSettings,
  body: Buffer,
  signature: string,
  now: Date,
): Promise<SessionState | { paymentId: string } | 'other' | 'forged'> {
  const { webhooks } = await clientOf(settings);
  try {
    const { type, data } = webhooks.constructEvent(
      body,
      signature,
      settings.webhookSecret,
      undefined,
      undefined,
      now.getTime(),
    );
    if (type.startsWith('checkout.session.')) return stateOf(data.object as Stripe.Checkout.Session);
    const paymentId =
      /^(refund|charge\.(refund|dispute))/.test(type) && paymentOf(data.object as Stripe.Refund);
    return paymentId ? { paymentId } : 'other';
  } catch {
    return 'forged';
  }
}
