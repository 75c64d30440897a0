import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { notFound } from '../core/refusal';

/** This file runs from the source tree and from the bundle, which lie at different depths. */
function builtPages(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'package.json'))) folder = dirname(folder);
  return join(folder, 'dist', 'web');
}

export async function addWebPages(server: FastifyInstance): Promise<void> {
  await server.register(fastifyStatic, {
    root: builtPages(),
    serve: false,
    preCompressed: true,
    suppressWarning: true,
  });

  // Built assets have a hash in their names, so they never change.
  server.get<{ Params: { '*': string } }>('/assets/*', (request, reply) =>
    reply.sendFile(`assets/${request.params['*']}`, { immutable: true, maxAge: '1y' }),
  );

  // Any other address is a screen, and the page itself says when it is not.
  server.setNotFoundHandler((request, reply) => {
    const isScreen =
      ['GET', 'HEAD'].includes(request.method) && !/^\/(api|assets)\/|^\/index\.html/.test(request.url);
    if (!isScreen) throw notFound();
    if (!existsSync(join(builtPages(), 'index.html')))
      return reply.code(503).send('Run "npm run build" to make the pages.');
    return reply.header('cache-control', 'no-cache').sendFile('index.html', { cacheControl: false });
  });
}
