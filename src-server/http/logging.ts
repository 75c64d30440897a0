// Logs are JSON lines on standard error, and hold no personal data: no address, query, header or body.
import { LogController, type FastifyInstance, type FastifyServerOptions } from 'fastify';
import type { Settings } from '../core/settings';

declare module 'fastify' {
  interface FastifyRequest {
    accountId: number | null;
  }
}

/** What may be somebody's: text that is not ASCII, an e-mail address, a long number, or anything quoted but a name in code. */
const PERSONAL = /("[a-z_.]+")|"[^"]*"|[^\s"]+@[^\s"]+|[^ -~]+|\d[\d-]{6,}/g;

/** Never the error's other fields: the database's quote the row. */
export function describeFault(error: unknown): {
  type: string;
  message: string;
  stack: string;
  code?: string;
} {
  const { name, message, stack = '' } = error instanceof Error ? error : new Error(String(error));
  const code: unknown = error instanceof Error ? Reflect.get(error, 'code') : undefined;
  return {
    type: name,
    message: message.replace(PERSONAL, (_, inCode?: string) => inCode ?? '*'),
    stack: stack.replace(message, '').split('\n').slice(1).join('\n'),
    ...(typeof code === 'string' && { code }),
  };
}

export function loggerOptions({
  logLevel,
}: Settings): Pick<FastifyServerOptions, 'logger' | 'logController'> {
  return {
    logController: new LogController({ disableRequestLogging: true }),
    logger: {
      level: logLevel,
      stream: process.stderr,
      timestamp: () => `,"time":"${new Date().toISOString()}"`,
      formatters: { level: (level) => ({ level }) },
      serializers: { err: describeFault, req: ({ method }) => ({ method }) },
    },
  };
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
