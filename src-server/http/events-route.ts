import { PassThrough } from 'node:stream';
import type { FastifyInstance } from 'fastify';
import { EVENTS_PATH } from '@shared/protocol/live';
import type { App } from '../core/app';
import { forbidden, unauthenticated } from '../core/refusal';
import { authenticate } from '../modules/office/access/authenticate';
import { LiveHub, type Stream } from './live-hub';
import { loginTokenOf } from './login-cookie';

export function addEventsRoute(server: FastifyInstance, app: App): void {
  const hub = new LiveHub(app);
  server.addHook('preClose', () => hub.close());

  server.get(EVENTS_PATH, { exposeHeadRoute: false }, async (request, reply) => {
    const cookie = loginTokenOf(app.settings, request);
    if (cookie === undefined) throw unauthenticated();
    await hub.listen();
    const actor = await authenticate(app, cookie, { background: true });
    if (!actor) throw unauthenticated();
    if (actor.heldBecause !== null) throw forbidden(actor.heldBecause);

    const body = new PassThrough();
    // Whoever has stopped reading is dropped, so that nothing piles up for them.
    function write(text: string): void {
      if (!body.write(text)) body.destroy();
    }
    const stream: Stream = { actor, write, end: () => body.end() };
    body.once('close', () => hub.remove(stream));
    write(':\n\n');
    hub.add(stream);
    return reply
      .headers({ 'cache-control': 'no-store', 'x-accel-buffering': 'no' })
      .type('text/event-stream')
      .send(body);
  });
}
