import fastifyCookie from '@fastify/cookie';
import fastifyHelmet from '@fastify/helmet';
import fastifyMultipart from '@fastify/multipart';
import Fastify, { LogController, type FastifyBaseLogger, type FastifyInstance } from 'fastify';
import { HEALTH_PATH } from '@shared/api/kit/health';
import type { App } from '../core/app';
import { MINUTE_MS } from '../core/durations';
import { useCases } from '../use-cases';
import { addApiRoute } from './api-routes';
import { refusalFor } from '../core/refusal-for';
import { discardBody } from './discard-body';
import { addEventsRoute } from './events-route';
import { logRequests } from './log-requests';
import { openApiDocument } from './openapi';
import { FORM_LIMITS } from './read-input';
import { addStripeWebhook } from './stripe-webhook';
import { addTwilioCallback } from './twilio-callback';
import { addVersionCheck } from './version-check';
import { addWebPages } from './web-pages';

/** Enough for the largest upload on a slow line. */
const TIME_TO_SEND_MS = 15 * MINUTE_MS;
const HEALTH_PATHS = ['/healthz', HEALTH_PATH];

const CONTENT_SECURITY_POLICY = {
  defaultSrc: ["'self'"],
  // MUI writes its styles into the page as it runs.
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ["'self'", 'data:'],
  // A PDF is shown from memory.
  frameSrc: ['blob:'],
  objectSrc: ["'none'"],
  baseUri: ["'none'"],
  formAction: ["'self'"],
  frameAncestors: ["'none'"],
};

export async function createServer(app: App): Promise<FastifyInstance> {
  const loggerInstance: FastifyBaseLogger = app.log;
  const server = Fastify({
    loggerInstance,
    logController: new LogController({ disableRequestLogging: true }),
    trustProxy: app.settings.trustedProxies,
    requestTimeout: TIME_TO_SEND_MS,
  });
  logRequests(server, [...HEALTH_PATHS, '/assets/*']);
  await server.register(fastifyHelmet, {
    contentSecurityPolicy: { useDefaults: false, directives: CONTENT_SECURITY_POLICY },
  });
  addVersionCheck(server);
  await server.register(fastifyCookie);
  await server.register(fastifyMultipart, { limits: FORM_LIMITS });

  // Plain text is what a form on another site can post. An empty JSON body is a call with no fields.
  server.removeContentTypeParser(['text/plain', 'application/json']);
  const parseJson = server.getDefaultJsonParser('error', 'error');
  server.addContentTypeParser<string>('application/json', { parseAs: 'string' }, (request, body, done) => {
    void parseJson(request, body || '{}', done);
  });

  server.setErrorHandler((error, request, reply) => {
    const { status, body } = refusalFor(error, request.log);
    if (status === 413) discardBody(request, reply);
    return reply.code(status).type('application/json').send(body);
  });

  for (const useCase of useCases) addApiRoute(server, app, useCase);
  server.get('/api/openapi.json', () => openApiDocument(useCases.map(({ endpoint }) => endpoint)));
  for (const path of HEALTH_PATHS) {
    server.get(path, async (_request, reply) => {
      reply.header('cache-control', 'no-store');
      return (await app.database.isHealthy())
        ? { status: 'ok' }
        : reply.code(503).send({ status: 'database unavailable' });
    });
  }
  addEventsRoute(server, app);
  await addStripeWebhook(server, app);
  await addTwilioCallback(server, app);
  await addWebPages(server);
  return server;
}
