import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { eventually } from './eventually';

const SID = `AC${'0123456789abcdef'.repeat(2)}`;
const TOKEN = 'a-test-token';

/** Twilio's message API on loopback. Set `refusal` to `[status, code]` to make it refuse, or `loseAnswer` to hang up. */
export async function startTwilio() {
  const twilio = { messages: [], refusal: null, loseAnswer: false, refusesCallbacks: false };
  const states = new Map();
  const sidOf = (message) => `SM${twilio.messages.indexOf(message) + 1}`;
  const server = createServer(async (request, response) => {
    const answer = (status, body) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    const refuse = (status, code) => answer(status, { status, code, message: `Error ${code}` });
    const message = Object.fromEntries(new URLSearchParams(await text(request)));

    if (request.headers.authorization !== `Basic ${btoa(`${SID}:${TOKEN}`)}`) return refuse(401, 20003);
    const asked = states.get(/\/Messages\/(\w+)\.json$/.exec(request.url)?.[1]);
    if (asked && request.method === 'GET') return answer(200, asked);
    if (`${request.method} ${request.url}` !== `POST /2010-04-01/Accounts/${SID}/Messages.json`)
      return refuse(404, 20404);
    if (!/^\+81[6-9]0\d{8}$/.test(message.To)) return refuse(400, 21211);
    if (twilio.refusal) return refuse(...twilio.refusal);
    if (twilio.refusesCallbacks && message.StatusCallback) return refuse(400, 21609);
    twilio.messages.push(message);
    const state = { sid: sidOf(message), status: 'queued', error_code: null };
    states.set(state.sid, state);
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
          (each) => each.To === `+81${mobile.slice(1)}` && !read.has(each),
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
