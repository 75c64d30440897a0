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

export type Decline = 'declined' | 'expired' | 'authentication' | 'unusable';

/**
 * Of a Checkout Session, or of the PaymentIntent that charges a saved card. Only the latter is ever `declined`.
 * `unknown` is one that these keys cannot see, since it was made with another account's or in another mode.
 */
export type SessionState = { id: string } & (
  | { state: 'open' | 'expired' | 'unknown' }
  | { state: 'declined'; reason: Decline }
  | { state: 'paid'; yen: number | null; test: boolean }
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

/** One that nobody is present to authenticate has failed. A declined one keeps its charge even if cancelled later. */
export function stateOfIntent(intent: Stripe.PaymentIntent): SessionState {
  const { id, status, currency, amount_received, livemode, last_payment_error: error } = intent;
  if (status === 'succeeded')
    return { id, state: 'paid', yen: currency === 'jpy' ? amount_received : null, test: !livemode };
  if (status === 'requires_confirmation' || status === 'processing') return { id, state: 'open' };
  if (status === 'canceled' && intent.latest_charge === null) return { id, state: 'expired' };
  const codes = [error?.code, error?.decline_code];
  if (status === 'requires_action' || codes.includes('authentication_required'))
    return { id, state: 'declined', reason: 'authentication' };
  return { id, state: 'declined', reason: codes.includes('expired_card') ? 'expired' : 'declined' };
}

/** Gives `otherwise` for what these keys cannot see. */
export function unlessMissing<T>(otherwise: T): (error: unknown) => T {
  return (error) => {
    if ((error as { code?: string }).code === 'resource_missing') return otherwise;
    throw error;
  };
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

const isIntent = (id: string): boolean => id.startsWith('pi_');

export function stateById({ checkout, paymentIntents }: Stripe, id: string): Promise<SessionState> {
  const asked = isIntent(id)
    ? paymentIntents.retrieve(id).then(stateOfIntent)
    : checkout.sessions.retrieve(id).then(stateOf);
  return asked.catch(unlessMissing<SessionState>({ id, state: 'unknown' }));
}

/** Stripe refuses to end what is no longer open, and its state then says why. */
export async function endById(stripe: Stripe, id: string): Promise<SessionState> {
  const asked = (): Promise<SessionState> => stateById(stripe, id);
  if (!isIntent(id)) return stripe.checkout.sessions.expire(id).then(stateOf, asked);
  // Cancelling a declined one would lose its reason.
  const state = await asked();
  return state.state === 'open' ? stripe.paymentIntents.cancel(id).then(stateOfIntent, asked) : state;
}

export function stripeGateway(settings: StripeSettings): CardGateway {
  return {
    open: ({ key, items, returnUrl, expiresAt }) =>
      withStripe(settings, async ({ checkout }) => {
        const { id, url } = await checkout.sessions.create(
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
    ask: (id) => withStripe(settings, (stripe) => stateById(stripe, id)),
    close: (id) => withStripe(settings, (stripe) => endById(stripe, id)),
  };
}

export const paymentOf = ({
  payment_intent,
}: Stripe.Charge | Stripe.Refund | Stripe.Dispute): string | undefined =>
  typeof payment_intent === 'string' ? payment_intent : payment_intent?.id;

/** The session that a webhook reports, a card that may have been saved, a payment that may have been refunded or disputed, `other`, or `forged`. */
export async function readWebhook(
  settings: StripeSettings,
  body: Buffer,
  signature: string,
  now: Date,
): Promise<SessionState | { setupId: string } | { paymentId: string } | 'other' | 'forged'> {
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
    if (type.startsWith('checkout.session.')) {
      const session = data.object as Stripe.Checkout.Session;
      return session.mode === 'setup' ? { setupId: session.id } : stateOf(session);
    }
    if (type.startsWith('payment_intent.')) return stateOfIntent(data.object as Stripe.PaymentIntent);
    const paymentId =
      /^(refund|charge\.(refund|dispute))/.test(type) && paymentOf(data.object as Stripe.Refund);
    return paymentId ? { paymentId } : 'other';
  } catch {
    return 'forged';
  }
}
