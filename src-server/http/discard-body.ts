import type { FastifyReply, FastifyRequest } from 'fastify';

const LINGER_MS = 5000;

/**
 * Throws away the rest of a refused body for a while, then hangs up on a caller that is still sending.
 * Closing at once would reset the connection, and the caller could lose the answer (RFC 9112, 9.6).
 */
export function discardBody({ raw }: FastifyRequest, reply: FastifyReply): void {
  // Fastify asks for that close when a body passes its limit.
  reply.removeHeader('connection');
  raw.unpipe().resume();
  setTimeout(() => {
    if (!raw.complete) raw.socket.destroy();
  }, LINGER_MS).unref();
}
