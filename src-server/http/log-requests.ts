import type { FastifyInstance } from 'fastify';

declare module 'fastify' {
  interface FastifyRequest {
    accountId: number | null;
  }
}

/** The route's pattern stands in for the address, which can hold a name that was searched for, or a token. */
export function logRequests(server: FastifyInstance, unlogged: readonly string[]): void {
  server.decorateRequest('accountId', null);
  server.addHook('onResponse', ({ log, method, routeOptions: { url }, accountId }, reply, done) => {
    const { statusCode: status, elapsedTime } = reply;
    if (url !== undefined && (status >= 500 || !unlogged.includes(url)))
      log.info({ method, route: url, status, ms: Math.round(elapsedTime), account_id: accountId }, 'request');
    done();
  });
}
