import type { FastifyInstance } from 'fastify';

declare module 'fastify' {
  interface FastifyRequest {
    accountId: number | null;
    /** How work that shows progress ended. Its answer has begun with 200 by then. */
    finalStatus: number | null;
  }
}

/** nginx's number for a caller who left before the answer ended. */
const CALLER_LEFT = 499;

/** The route's pattern stands in for the address, which can hold a name that was searched for, or a token. */
export function logRequests(server: FastifyInstance, unlogged: readonly string[]): void {
  server.decorateRequest('accountId', null);
  server.decorateRequest('finalStatus', null);
  server.addHook('onRequest', (request, { raw }, done) => {
    const began = performance.now();
    // Fastify's onResponse is not called when the caller leaves.
    raw.once('close', () => {
      const { log, method, routeOptions, accountId: account_id, finalStatus } = request;
      const route = routeOptions.url ?? '*';
      const status = finalStatus ?? (raw.writableEnded ? raw.statusCode : CALLER_LEFT);
      if (status >= 500 || !unlogged.includes(route))
        log.info({ method, route, status, ms: Math.round(performance.now() - began), account_id }, 'request');
    });
    done();
  });
}
