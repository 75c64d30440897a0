import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { createServer } from '@server/http/server';
import { addCompany } from '@server/testing/test-company';
import { useTestServer } from '@server/testing/test-server';
import { Role } from '@shared/enums/roles';
import { olderSide, VERSION, VERSION_HEADER } from '@shared/protocol/version';
import { newFolder } from './testing/scratch';
import { launch } from './testing/test-desktop';

const server = useTestServer();

/** The real server, claiming another version. With null it names none, as the first release did. */
const other = { version: VERSION, requests: [] };
beforeAll(async () => {
  other.fastify = await createServer(server.app);
  other.fastify.addHook('onRequest', async ({ url, headers }, reply) => {
    other.requests.push([url, headers[VERSION_HEADER]]);
    if (other.version === null) reply.removeHeader(VERSION_HEADER);
    else reply.header(VERSION_HEADER, other.version);
  });
  other.fastify.get('/api/test/gateway', (_, reply) => reply.removeHeader(VERSION_HEADER).code(502).send({}));
  other.url = await other.fastify.listen({ host: '127.0.0.1', port: 0 });
});
beforeEach(() => void Object.assign(other, { version: VERSION, requests: [] }));
afterAll(() => {
  other.fastify.server.closeAllConnections();
  return other.fastify.close();
});

it.each([
  ['1.2.0', '1.2.9', null],
  ['1.2.9', '1.3.0', 'app'],
  ['1.9.0', '1.10.0', 'app'],
  ['2.0.0', '1.10.0', 'server'],
])('finds that of app %s and server %s the older is %s', (app, itsServer, older) => {
  expect(olderSide(app, itsServer)).toBe(older);
});

it('has the server refuse an app of another version, and nobody who names none', async () => {
  const { credentials } = await (await addCompany(server)).addAccount(Role.CompanySu);
  async function logIn(named) {
    const { status, headers } = await fetch(`${server.url}/api/login`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...named },
      body: JSON.stringify(credentials),
    });
    return [status, headers.has('set-cookie'), headers.get(VERSION_HEADER)];
  }
  for (const version of ['0.0.1', '999.0.0', 'nonsense'])
    expect(await logIn({ [VERSION_HEADER]: version })).toEqual([412, false, VERSION]);
  for (const named of [{ [VERSION_HEADER]: VERSION }, {}])
    expect(await logIn(named)).toEqual([200, true, VERSION]);
});

it.each([
  ['999.0.0', '999.0.0'],
  [null, '0.1.0'],
])('sends only probes to a server that says %s, until they agree again', async (claimed, known) => {
  const { credentials } = await (await addCompany(server)).addAccount(Role.CompanySu);
  const app = await launch(newFolder(), { presetServer: other.url });
  await app.post('/api/login', credentials);
  expect(other.requests).toEqual([['/api/login', VERSION]]);

  other.version = claimed;
  expect((await app.request('/api/auth-user')).type).toBe('error');
  expect((await app.call('getState')).serverVersion).toBe(known);
  other.requests = [];
  expect((await app.post('/api/payments')).type).toBe('error');
  expect((await app.request('/api/system-status')).type).toBe('error');
  expect(other.requests).toEqual([['/api/system-status', undefined]]);

  other.version = VERSION;
  await app.request('/api/system-status');
  expect((await app.request('/api/auth-user')).status).toBe(200);
});

it("does not take a proxy's error for an old server", async () => {
  const app = await launch(newFolder(), { presetServer: other.url });
  await app.request('/api/system-status');
  expect((await app.request('/api/test/gateway')).status).toBe(502);
  expect((await app.call('getState')).serverVersion).toBe(VERSION);
});
