import type { FastifyInstance } from 'fastify';
import { readWebhook } from '../adapters/stripe';
import type { App } from '../core/app';
import { Refusal } from '../core/refusal';
import { settle } from '../modules/card/settle-checkout';

/** A plugin of its own, since the signature covers the body's very bytes and the API's parser keeps none. */
export async function addStripeWebhook(server: FastifyInstance, app: App): Promise<void> {
  const { stripe } = app.settings;
  if (!stripe) return;
  await server.register((scope, _options, ready) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('application/json', { parseAs: 'buffer' }, (_request, body, done) =>
      done(null, body),
    );
    scope.post<{ Body: Buffer }>('/api/stripe/webhook', async ({ body, headers }) => {
      const session = await readWebhook(stripe, body, String(headers['stripe-signature']), app.clock());
      if (session === 'forged') throw new Refusal(400, '署名を確認できません。');
      if (session !== 'other') await settle(app, session);
      return { received: true };
    });
    ready();
  });
}
