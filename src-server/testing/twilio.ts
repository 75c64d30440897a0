import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { eventually } from './eventually';

const SID = `AC${'0123456789abcdef'.repeat(2)}`;
const TOKEN = 'a-test-token';

const E164 = /^\+[1-9]\d{6,14}$/;
const SENDER_NAME = /^(?=.*[A-Za-z])[A-Za-z0-9 ]{1,11}$/;

function isCallable(url) {
  const parsed = URL.canParse(url) && new URL(url);
  return parsed && /^https?:$/.test(parsed.protocol) && !parsed.hostname.includes('_') && url.length <= 4000;
}

/** The code with which Twilio's error reference refuses a new message, if any. */
function faultIn({ To, From, MessagingServiceSid, Body, ValidityPeriod = '36000', StatusCallback }) {
  if (!To) return 21604;
  if (!/^\+81[6-9]0\d{8}$/.test(To)) return 21211;
  if (!From && !MessagingServiceSid) return 21603;
  if (From && !E164.test(From) && !SENDER_NAME.test(From) && !/^MG[0-9a-f]{32}$/i.test(From)) return 21212;
  if (!Body) return 21602;
  if (Body.length > 1600) return 21617;
  if (!/^[1-9]\d*$/.test(ValidityPeriod) || Number(ValidityPeriod) > 36_000) return 90007;
  return StatusCallback !== undefined && !isCallable(StatusCallback) ? 21609 : null;
}

/** Twilio's rules for Japan: no telephone number, and no link to pay by. */
const isFiltered = (body) =>
  /(?<![\w/.:-])0\d{1,4}-?\d{1,4}-?\d{4}(?!\w)(?<=[\d-]{10})|https?:\S+\/pay\//.test(body);

/**
 * Twilio's message API on loopback. Set `refusal` to `[status, code]` to make it refuse a message, `loseAnswer` to take
 * one and hang up, or `down` to answer every call with 503. `clock` dates what it takes.
 */
export async function startTwilio() {
  const twilio = {
    ...{ messages: [], refusal: null, loseAnswer: false, refusesCallbacks: false, down: false },
    clock: () => new Date(),
  };
  const states = new Map();
  const sidOf = (message) => `SM${String(twilio.messages.indexOf(message) + 1).padStart(32, '0')}`;
  const server = createServer(async (request, response) => {
    const answer = (status, body) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    const refuse = (status, code) => answer(status, { status, code, message: `Error ${code}` });
    const form = await text(request);
    const isForm = request.headers['content-type']?.startsWith('application/x-www-form-urlencoded');
    const message = Object.fromEntries(new URLSearchParams(isForm ? form : ''));
    const { pathname, searchParams } = new URL(request.url, 'http://twilio.test');
    const call = `${request.method} ${pathname.replace(`/2010-04-01/Accounts/${SID}/`, '')}`;

    if (twilio.down) return refuse(503, 20503);
    if (request.headers.authorization !== `Basic ${btoa(`${SID}:${TOKEN}`)}`) return refuse(401, 20003);
    const asked = states.get(/^GET Messages\/(\w+)\.json$/.exec(call)?.[1]);
    if (asked) return answer(200, asked);
    if (call === 'GET Messages.json') {
      const found = [...states.values()].filter(({ to }) => to === (searchParams.get('To') ?? to));
      return answer(200, { messages: found.reverse().slice(0, Number(searchParams.get('PageSize') ?? 50)) });
    }
    if (call !== 'POST Messages.json') return refuse(404, 20404);
    if (faultIn(message)) return refuse(400, faultIn(message));
    if (twilio.refusal) return refuse(...twilio.refusal);
    if (twilio.refusesCallbacks && message.StatusCallback) return refuse(400, 21609);
    twilio.messages.push(message);
    const state = {
      ...{ sid: sidOf(message), to: message.To, body: message.Body, error_code: null },
      status: message.MessagingServiceSid ? 'accepted' : 'queued',
      date_created: twilio.clock().toUTCString().replace('GMT', '+0000'),
    };
    // A filter acts after the message has been taken.
    states.set(state.sid, {
      ...state,
      ...(isFiltered(message.Body) && { status: 'undelivered', error_code: 30007 }),
    });
    if (twilio.loseAnswer) return request.socket.destroy();
    answer(201, state);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  const read = new Set();
  return Object.assign(twilio, {
    env: {
      TWILIO_ACCOUNT_SID: SID,
      TWILIO_AUTH_TOKEN: TOKEN,
      TWILIO_FROM: 'Hiyori',
      TWILIO_API_URL: `http://127.0.0.1:${server.address().port}`,
    },
    /** Waits for the oldest message to a mobile number that has not been read yet, and gives its text. */
    next: (mobile) =>
      eventually(() => {
        const message = twilio.messages.find(
          (each) => each.To === `+81${mobile.slice(1)}` && !read.has(each) && !isFiltered(each.Body),
        );
        if (!message) throw new Error(`No SMS has come for ${mobile}`);
        read.add(message);
        return message.Body;
      }),
    nextCode: async (mobile) => /#(\d{6})$/.exec(await twilio.next(mobile))[1],
    lastTo: (mobile) => twilio.messages.findLast(({ To }) => To === `+81${mobile.slice(1)}`),
    /** The carrier's word, which Twilio then gives to anyone who asks. */
    settle: (message, status, error_code = null) =>
      Object.assign(states.get(sidOf(message)), { status, error_code }),
    /** Also sends the status callback, as a proxy would pass it on, and gives the status of its answer. */
    async report(hiyori, message, status, code = null, { token = TOKEN } = {}) {
      const { sid } = twilio.settle(message, status, code);
      const fields = {
        To: message.To,
        MessageStatus: status,
        MessageSid: sid,
        AccountSid: SID,
        ...(code && { ErrorCode: code }),
      };
      const signed = Object.keys(fields)
        .sort()
        .reduce((text, name) => text + name + fields[name], message.StatusCallback);
      const response = await fetch(hiyori.url + new URL(message.StatusCallback).pathname, {
        method: 'POST',
        headers: { 'x-twilio-signature': createHmac('sha1', token).update(signed).digest('base64') },
        body: new URLSearchParams(fields),
      });
      return response.status;
    },
    stop() {
      server.closeAllConnections();
      server.close();
    },
  });
}
