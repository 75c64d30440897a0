// Stripe's API as its reference describes it, for the calls that Hiyori makes. It refuses what Stripe would.
class Refused extends Error {
  constructor(status, code, more = {}) {
    super(code);
    const type = status === 402 ? 'card_error' : 'invalid_request_error';
    this.answer = [status, { error: { type, code, message: code, ...more } }];
  }
}

const MINUTE = 60;

/** The parameters that each call takes, by their first part. */
const KNOWN = {
  session:
    'mode locale currency allowed_payment_method_types adaptive_pricing client_reference_id line_items success_url cancel_url expires_at customer customer_creation payment_method_options',
  intent: 'amount currency customer payment_method description allowed_payment_method_types metadata',
  confirm: 'off_session',
};

/** How a card of each kind answers a charge with nobody present. */
const DECLINES = {
  poor: { code: 'card_declined', decline_code: 'insufficient_funds' },
  stolen: { code: 'card_declined', decline_code: 'stolen_card' },
  expired: { code: 'expired_card', decline_code: 'expired_card' },
  wary: { code: 'authentication_required', decline_code: 'authentication_required' },
};

function need(holds, code = 'parameter_invalid') {
  if (!holds) throw new Refused(400, code);
}

function only(known, fields) {
  for (const name of Object.keys(fields))
    need(known.split(' ').includes(name.split('[')[0]), 'parameter_unknown');
}

function needYen(amount, currency) {
  need(Number.isInteger(amount) && currency === 'jpy');
  need(amount >= 50, 'amount_too_small');
  need(amount <= 99_999_999, 'amount_too_large');
}

function found(list, id, status = 404) {
  const one = list.find((each) => each.id === id);
  if (!one) throw new Refused(status, 'resource_missing');
  return one;
}

/** Gives the function that answers a request. `stripe` holds the objects, and `now` the time if a test has a clock. */
export function stripeApi(stripe) {
  const { sessions, intents, customers, cards } = stripe;
  let serial = 0;

  function createSession(fields) {
    only(KNOWN.session, fields);
    need(URL.canParse(fields.success_url), 'url_invalid');
    const ahead = stripe.now && fields.expires_at - stripe.now() / 1000;
    need(!stripe.now || (ahead >= 30 * MINUTE && ahead <= 24 * 60 * MINUTE));
    need(!(fields.customer && fields.customer_creation));
    if (fields.customer) found(customers, fields.customer, 400);
    const amounts = Object.keys(fields).filter((name) => name.endsWith('[unit_amount]'));
    const amount_total = amounts.reduce((sum, name) => sum + Number(fields[name]), 0);
    const currency = fields['line_items[0][price_data][currency]'] ?? fields.currency;
    const isSetup = fields.mode === 'setup';
    need(isSetup ? amounts.length === 0 : amounts.length <= 100);
    if (!isSetup) needYen(amount_total, currency);
    const id = `cs_live_${++serial}`;
    sessions.push({
      ...{ id, object: 'checkout.session', mode: fields.mode, status: 'open', livemode: true, fields },
      ...{ currency, amount_total, customer: fields.customer ?? null, setup_intent: null },
      payment_status: isSetup ? 'no_payment_required' : 'unpaid',
      url: `${stripe.env.STRIPE_API_URL}/pay/${id}`,
    });
    return sessions.at(-1);
  }

  function readSession(id, query) {
    const session = found(sessions, id);
    const expand = [...query].filter(([name]) => name.startsWith('expand')).map(([, path]) => path);
    const intent = session.setup_intent;
    const part = (name) => (expand.includes(`setup_intent.${name}`) ? intent[name] : intent[name].id);
    if (!intent) return session;
    const expanded = {
      ...intent,
      payment_method: part('payment_method'),
      latest_attempt: part('latest_attempt'),
    };
    return { ...session, setup_intent: expand.length > 0 ? expanded : intent.id };
  }

  function createIntent(fields) {
    only(KNOWN.intent, fields);
    const { customer, payment_method, currency, description } = fields;
    const amount = Number(fields.amount);
    needYen(amount, currency);
    found(customers, customer, 400);
    need(found(cards, payment_method, 400).customer === customer);
    intents.push({
      ...{ id: `pi_${++serial}`, object: 'payment_intent', status: 'requires_confirmation', livemode: true },
      ...{ amount, amount_received: 0, currency, customer, payment_method, description },
      ...{ latest_charge: null, last_payment_error: null, attempts: 0 },
      metadata: { hiyori_debt: fields['metadata[hiyori_debt]'] },
    });
    return intents.at(-1);
  }

  function confirm(intent, fields) {
    only(KNOWN.confirm, fields);
    need(intent.status === 'requires_confirmation', 'payment_intent_unexpected_state');
    const card = found(cards, intent.payment_method);
    need(card.customer === intent.customer);
    const decline = DECLINES[card.kind];
    if (card.kind === 'wary' && fields.off_session !== 'true')
      return Object.assign(intent, { status: 'requires_action' });
    Object.assign(intent, { latest_charge: `ch_${++serial}`, attempts: intent.attempts + 1 });
    if (!decline) return Object.assign(intent, { status: 'succeeded', amount_received: intent.amount });
    Object.assign(intent, {
      status: 'requires_payment_method',
      payment_method: null,
      last_payment_error: decline,
    });
    throw new Refused(402, decline.code, { ...decline, payment_intent: intent });
  }

  function list(objects, query) {
    const filters = ['payment_intent', 'customer'].filter((name) => query.has(name));
    if (query.has('customer')) found(customers, query.get('customer'), 400);
    const data = objects.filter((each) => filters.every((name) => each[name] === query.get(name)));
    return { object: 'list', has_more: false, data: data.toReversed() };
  }

  const routes = {
    'POST checkout/sessions': ({ fields }) => createSession(fields),
    'GET checkout/sessions': ({ query }) => list(sessions, query),
    'GET checkout/sessions/:id': ({ id, query }) => readSession(id, query),
    'POST checkout/sessions/:id/expire'({ id }) {
      need(found(sessions, id).status === 'open');
      return Object.assign(found(sessions, id), { status: 'expired' });
    },
    'GET refunds': ({ query }) => list(stripe.refunds, query),
    'GET disputes': ({ query }) => list(stripe.disputes, query),
    'GET customers/:id': ({ id }) => found(customers, id),
    'POST payment_methods/:id/detach'({ id }) {
      need(found(cards, id).customer !== null);
      return Object.assign(found(cards, id), { customer: null });
    },
    'POST payment_intents': ({ fields }) => createIntent(fields),
    'GET payment_intents': ({ query }) => list(intents, query),
    'GET payment_intents/:id': ({ id }) => found(intents, id),
    'POST payment_intents/:id/confirm': ({ id, fields }) => confirm(found(intents, id), fields),
    'POST payment_intents/:id/cancel'({ id }) {
      need(!['succeeded', 'canceled'].includes(found(intents, id).status), 'payment_intent_unexpected_state');
      return Object.assign(found(intents, id), { status: 'canceled', last_payment_error: null });
    },
  };

  const answered = new Map();
  return function answer(method, url, body, key) {
    const { pathname, searchParams: query } = new URL(url, stripe.env.STRIPE_API_URL);
    const [id] = /\b(cs|pi|pm|cus)_\w+/.exec(pathname) ?? [];
    const route = routes[`${method} ${pathname.replace('/v1/', '').replace(id, ':id')}`];
    const earlier = answered.get(key);
    if (earlier)
      return earlier.request === url + body
        ? earlier.answer
        : [400, { error: { type: 'idempotency_error' } }];
    try {
      if (!route) throw new Refused(404, 'url_invalid');
      const made = route({ id, query, fields: Object.fromEntries(new URLSearchParams(body)) });
      // A repeat gets the first answer, however the object has changed since.
      if (key) answered.set(key, { request: url + body, answer: [200, structuredClone(made)] });
      return [200, made];
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      return error.answer;
    }
  };
}
