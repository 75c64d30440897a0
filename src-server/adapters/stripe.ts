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

export type SessionState = { id: string } & (
  { state: 'open' | 'expired' } | { state: 'paid'; yen: number | null }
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

function stateOf({
  id,
  status,
  payment_status,
  currency,
  amount_total,
}: Stripe.Checkout.Session): SessionState {
  if (payment_status === 'paid') return { id, state: 'paid', yen: currency === 'jpy' ? amount_total : null };
  return { id, state: status === 'expired' ? 'expired' : 'open' };
}

export function stripeGateway(settings: StripeSettings): CardGateway {
  async function using<T>(work: (sessions: Stripe['checkout']['sessions']) => Promise<T>): Promise<T> {
    try {
      return await work((await clientOf(settings)).checkout.sessions);
    } catch (error) {
      throw new GatewayFailure(String(error));
    }
  }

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
    ask: (id) => using(async (sessions) => stateOf(await sessions.retrieve(id))),
    // Stripe refuses to expire a session that is no longer open, and its state then says why.
    close: (id) =>
      using(async (sessions) => stateOf(await sessions.expire(id).catch(() => sessions.retrieve(id)))),
  };
}

/** The session that a webhook reports, `other` for another kind of event, or `forged`. */
export async function readWebhook(
  settings: StripeSettings,
  body: Buffer,
  signature: string,
  now: Date,
): Promise<SessionState | 'other' | 'forged'> {
  const { webhooks } = await clientOf(settings);
  try {
    const { object } = webhooks.constructEvent(
      body,
      signature,
      settings.webhookSecret,
      undefined,
      undefined,
      now.getTime(),
    ).data;
    return 'object' in object && object.object === 'checkout.session' ? stateOf(object) : 'other';
  } catch {
    return 'forged';
  }
}
