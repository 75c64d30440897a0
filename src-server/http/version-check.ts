import type { FastifyInstance } from 'fastify';
import { olderSide, VERSION, VERSION_HEADER } from '@shared/protocol/version';
import { Refusal } from '../core/refusal';

/** A desktop app learns of an upgrade only from an answer, so the request that it has already sent is refused here. */
export function addVersionCheck(server: FastifyInstance): void {
  server.addHook('onRequest', (request, reply, done) => {
    reply.header(VERSION_HEADER, VERSION);
    const app = request.headers[VERSION_HEADER];
    if (typeof app !== 'string' || olderSide(app, VERSION) === null) done();
    else done(new Refusal(412, `アプリのバージョンが、サーバー（${VERSION}）と合いません。`));
  });
}
