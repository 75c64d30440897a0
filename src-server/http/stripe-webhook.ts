import type { FastifyInstance } from 'fastify';
import { readWebhook } from '../adapters/stripe';
import type { App } from '../core/app';
import { Refusal } from '../core/refusal';
import { followReturns } from '../modules/collection/card/follow-returns';
import { settle } from '../modules/collection/card/settle-checkout';
import { followSetup } from '../modules/collection/card/saved/follow-setup';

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
      const news = await readWebhook(stripe, body, String(headers['stripe-signature']), app.clock());
      if (news === 'forged') throw new Refusal(400, '署名を確認できません。');
      if (news === 'other') return { received: true };
      if ('setupId' in news) await followSetup(app, news.setupId);
      else if ('paymentId' in news) await followReturns(app, news.paymentId);
      else await settle(app, news);
      return { received: true };
    });
    ready();
  });
}
