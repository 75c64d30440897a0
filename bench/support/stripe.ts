// The tests' fake checks every call and searches every payment, which would be timed with the product.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface StandIn {
  env: Record<string, string>;
  stop: () => void;
}

/** A Stripe on loopback that answers at once, and takes every charge. */
export async function startStripe(): Promise<StandIn> {
  const amounts: number[] = [];

  function answer(call: string, body: string): object {
    if (call.startsWith('GET /v1/payment_intents?')) return { object: 'list', data: [] };
    if (call === 'POST /v1/payment_intents')
      return { id: `pi_${amounts.push(Number(new URLSearchParams(body).get('amount')))}` };
    const number = Number(/pi_(\d+)/.exec(call)?.[1]);
    return {
      ...{ id: `pi_${number}`, currency: 'jpy', amount_received: amounts[number - 1], livemode: true },
      status: call.endsWith('/confirm') ? 'succeeded' : 'requires_confirmation',
    };
  }

  const server = createServer((request, response) => {
    void text(request).then((body) =>
      response.end(JSON.stringify(answer(`${request.method} ${request.url}`, body))),
    );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    env: {
      STRIPE_SECRET_KEY: 'sk_live_bench',
      STRIPE_WEBHOOK_SECRET: 'whsec_bench',
      STRIPE_API_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    },
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}
