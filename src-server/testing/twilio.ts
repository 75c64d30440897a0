import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { eventually } from './eventually';

const SID = `AC${'0123456789abcdef'.repeat(2)}`;
const TOKEN = 'a-test-token';

/** Twilio's message API on loopback. Set `refusal` to `[status, code]` to make it refuse. */
export async function startTwilio() {
  const twilio = { messages: [], refusal: null };
  const server = createServer(async (request, response) => {
    const answer = (status, body) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    const refuse = (status, code) => answer(status, { status, code, message: `Error ${code}` });
    const message = Object.fromEntries(new URLSearchParams(await text(request)));

    if (request.headers.authorization !== `Basic ${btoa(`${SID}:${TOKEN}`)}`) return refuse(401, 20003);
    if (`${request.method} ${request.url}` !== `POST /2010-04-01/Accounts/${SID}/Messages.json`)
      return refuse(404, 20404);
    if (!/^\+81[6-9]0\d{8}$/.test(message.To)) return refuse(400, 21211);
    if (twilio.refusal) return refuse(...twilio.refusal);
    twilio.messages.push(message);
    answer(201, { sid: `SM${twilio.messages.length}`, status: 'queued' });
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
    stop() {
      server.closeAllConnections();
      server.close();
    },
  });
}
