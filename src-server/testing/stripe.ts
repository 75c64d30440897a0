import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const KEY = 'sk_live_local';
const SECRET = 'whsec_local';

/** Stripe's Checkout API on loopback. Set `down` to make it fail. */
export async function startStripe() {
  const stripe = { sessions: [], refunds: [], disputes: [], down: false };
  const made = new Map();

  function create(body, key) {
    const earlier = made.get(key);
    if (earlier)
      return earlier.body === body ? [200, earlier.session] : [400, { error: { type: 'idempotency_error' } }];
    const fields = Object.fromEntries(new URLSearchParams(body));
    const amounts = Object.keys(fields).filter((name) => name.endsWith('[unit_amount]'));
    const amount_total = amounts.reduce((sum, name) => sum + Number(fields[name]), 0);
    if (amount_total < 50)
      return [400, { error: { type: 'invalid_request_error', code: 'amount_too_small' } }];
    const id = `cs_live_${made.size + 1}`;
    const session = {
      ...{ id, object: 'checkout.session', status: 'open', payment_status: 'unpaid', amount_total, fields },
      livemode: true,
      currency: fields['line_items[0][price_data][currency]'],
      url: `${stripe.env.STRIPE_API_URL}/pay/${id}`,
    };
    stripe.sessions.push(session);
    made.set(key, { body, session });
    return [200, session];
  }

  function answer({ method, url, headers }, body) {
    if (stripe.down) return [503, { error: { type: 'api_error', message: 'Down' } }];
    if (headers.authorization !== `Bearer ${KEY}`) return [401, { error: { type: 'invalid_request_error' } }];
    if (method === 'POST' && url === '/v1/checkout/sessions') return create(body, headers['idempotency-key']);
    const { pathname, searchParams } = new URL(url, stripe.env.STRIPE_API_URL);
    const listed = {
      '/v1/checkout/sessions': stripe.sessions,
      '/v1/refunds': stripe.refunds,
      '/v1/disputes': stripe.disputes,
    }[pathname];
    if (listed) {
      const payment = searchParams.get('payment_intent');
      return [
        200,
        {
          object: 'list',
          has_more: false,
          data: listed.filter((each) => !payment || each.payment_intent === payment),
        },
      ];
    }
    const [, id, expire] = /^\/v1\/checkout\/sessions\/(\w+)(\/expire)?$/.exec(url) ?? [];
    const session = stripe.sessions.find((each) => each.id === id);
    if (!session) return [404, { error: { type: 'invalid_request_error', code: 'resource_missing' } }];
    if (expire && session.status !== 'open') return [400, { error: { type: 'invalid_request_error' } }];
    return [200, Object.assign(session, expire && { status: 'expired' })];
  }

  const server = createServer(async (request, response) => {
    const [status, body] = answer(request, await text(request));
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
        { refund: 'refund.updated', dispute: 'charge.dispute.updated' }[object.object] ??
        `checkout.session.${object.status === 'expired' ? 'expired' : 'completed'}`;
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
