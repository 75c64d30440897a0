import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { stripeApi } from './stripe-api';

const KEY = 'sk_live_local';
const SECRET = 'whsec_local';

/**
 * Stripe on loopback. Set `down` to make it fail. `before` and `after` are given each call, as `POST /v1/…`, and are
 * awaited on either side of its work. If `after` gives `'hang up'`, the answer is lost.
 */
export async function startStripe() {
  const stripe = {
    sessions: [],
    intents: [],
    customers: [],
    cards: [],
    refunds: [],
    disputes: [],
    down: false,
  };
  const api = stripeApi(stripe);

  function answer({ method, url, headers }, body) {
    if (stripe.down) return [503, { error: { type: 'api_error', message: 'Down' } }];
    if (headers.authorization !== `Bearer ${KEY}`) return [401, { error: { type: 'invalid_request_error' } }];
    return api(method, url, body, headers['idempotency-key']);
  }

  const server = createServer(async (request, response) => {
    const call = `${request.method} ${request.url}`;
    const sent = await text(request);
    await stripe.before?.(call);
    const [status, body] = answer(request, sent);
    if ((await stripe.after?.(call)) === 'hang up') return request.socket.destroy();
    response
      .writeHead(status, { 'content-type': 'application/json', 'stripe-should-retry': 'false' })
      .end(JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  return Object.assign(stripe, {
    env: {
      STRIPE_SECRET_KEY: KEY,
      STRIPE_WEBHOOK_SECRET: SECRET,
      STRIPE_API_URL: `http://127.0.0.1:${server.address().port}`,
    },
    sessionAt: (url) => stripe.sessions.find((session) => session.url === url),
    /** The payer types a card number. Null if the page no longer takes one. */
    pay(url) {
      const session = stripe.sessionAt(url);
      return session.status === 'open'
        ? Object.assign(session, {
            status: 'complete',
            payment_status: 'paid',
            payment_intent: `pi_${session.id}`,
          })
        : null;
    },
    /** The payer gives a card to keep: `good`, or one that declines as `poor`, `stolen`, `expired` or `wary`. */
    save(url, kind = 'good', last4 = '4242') {
      const session = stripe.sessionAt(url);
      const { fields } = session;
      if (fields.customer_creation === 'always') {
        session.customer = `cus_${session.id}`;
        stripe.customers.push({ id: session.customer });
      }
      const card = { brand: 'visa', last4, exp_year: 2030, exp_month: 4 };
      stripe.cards.push({ id: `pm_${session.id}`, customer: session.customer, card, kind });
      const asked = fields['payment_method_options[card][request_three_d_secure]'] === 'any';
      const details = { card: { three_d_secure: asked ? { result: 'authenticated' } : null } };
      return Object.assign(session, {
        status: 'complete',
        setup_intent: {
          ...{ id: `seti_${session.id}`, status: 'succeeded', payment_method: stripe.cards.at(-1) },
          latest_attempt: { id: `setatt_${session.id}`, payment_method_details: details },
        },
      });
    },
    /** Makes a `refund` or a `dispute` of a paid session. Change its `status` to move it on. */
    takeBack(object, { payment_intent }, amount, status) {
      const list = stripe[`${object}s`];
      list.push({
        id: `${object}_${list.length + 1}`,
        object,
        payment_intent,
        amount,
        currency: 'jpy',
        status,
      });
      return list.at(-1);
    },
    /** Sends a webhook, and gives the status of its answer. */
    async notify(hiyori, object, { secret = SECRET, at = hiyori.app.clock() } = {}) {
      const type =
        {
          refund: 'refund.updated',
          dispute: 'charge.dispute.updated',
          payment_intent: `payment_intent.${object.status === 'succeeded' ? 'succeeded' : 'payment_failed'}`,
        }[object.object] ?? `checkout.session.${object.status === 'expired' ? 'expired' : 'completed'}`;
      const body = JSON.stringify({ id: 'evt_1', object: 'event', type, data: { object } }, null, 2);
      const time = Math.floor(at.getTime() / 1000);
      const signature = `t=${time},v1=${createHmac('sha256', secret).update(`${time}.${body}`).digest('hex')}`;
      const headers = { 'content-type': 'application/json; charset=utf-8', 'stripe-signature': signature };
      return (await fetch(`${hiyori.url}/api/stripe/webhook`, { method: 'POST', headers, body })).status;
    },
    stop() {
      server.closeAllConnections();
      server.close();
    },
  });
}
