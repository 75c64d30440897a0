import { PassThrough } from 'node:stream';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { createServer } from '@server/http/server';
import { eventually } from '@server/testing/eventually';
import { exampleFiles } from '@server/testing/examples';
import { openBooks } from '@server/testing/test-books';
import { addCompany } from '@server/testing/test-company';
import { useTestServer } from '@server/testing/test-server';
import { PROGRESS_MEDIA_TYPE } from '@shared/api/kit/endpoint';
import { recordPayment } from '@shared/api/billing/ledger';
import { PaymentType } from '@shared/enums/billing';
import { Role } from '@shared/enums/roles';
import { newFolder } from './testing/scratch';
import { launch } from './testing/test-desktop';
import { textOfFilesIn } from './testing/text-of-files';

const server = useTestServer();

/** The same server on a second port, where a login would be just as good, with routes for these tests. */
const twin = { requests: [], streams: new Set(), held: [] };
beforeAll(async () => {
  const fastify = await createServer(server.app);
  fastify.addHook('onRequest', async ({ url, headers }) => void twin.requests.push({ url, headers }));
  fastify.get('/api/test/events', (_, reply) => {
    const events = new PassThrough();
    twin.streams.add(events);
    reply.raw.on('close', () => twin.streams.delete(events));
    events.write('data: first\n\n');
    return reply.type('text/event-stream').send(events);
  });
  fastify.get('/api/test/held', (_, reply) => void twin.held.push(reply));
  fastify.get('/api/test/moved', (_, reply) => reply.redirect('/api/test/elsewhere'));
  twin.url = await fastify.listen({ host: '127.0.0.1', port: 0 });
  twin.fastify = fastify;
});
afterAll(() => {
  twin.fastify.server.closeAllConnections();
  return twin.fastify.close();
});

async function signedIn({ url = server.url, company } = {}) {
  const { credentials } = await (company ?? (await addCompany(server))).addAccount(Role.CompanySu);
  const folder = newFolder();
  const app = await launch(folder);
  await app.call('changeServer', url);
  const login = await app.post('/api/login', credentials);
  await app.call('rememberLoginType', 'company');
  const restart = (host) => launch(folder, { secrets: app.secrets, ...host });
  return { ...app, folder, credentials, login, restart };
}
const statusOf = async (app) => (await app.request('/api/auth-user')).status;
const tokenOf = (app) => JSON.parse(app.secrets.get('cookie')).value;

describe('the login cookie', () => {
  it('goes to the keychain, and never to the page or a file', async () => {
    const app = await signedIn();
    const seen = [[...app.login.headers], await app.login.text(), await app.call('getState')];
    expect(app.login.status).toBe(200);
    expect(JSON.stringify(seen) + textOfFilesIn(app.folder)).not.toContain(tokenOf(app));
    expect(await statusOf(await app.restart())).toBe(200);
  });

  it('is cleared by logout, which leaves the login type', async () => {
    const app = await signedIn();
    const cookie = `hiyori_session=${tokenOf(app)}`;
    await app.post('/api/logout');
    expect((await fetch(`${server.url}/api/auth-user`, { headers: { cookie } })).status).toBe(401);
    expect([...app.secrets]).toEqual([['loginType', 'company']]);
    expect(await statusOf(await app.restart())).toBe(401);
  });

  it('is cleared by logout while the server is away', async () => {
    const away = await createServer(server.app);
    const app = await signedIn({ url: await away.listen({ host: '127.0.0.1', port: 0 }) });
    away.server.closeAllConnections();
    await away.close();
    expect((await app.post('/api/logout')).status).toBe(200);
    expect([...app.secrets.keys()]).toEqual(['loginType']);
  });

  it('is cleared by a 401, and not sent again', async () => {
    const app = await signedIn({ url: twin.url });
    server.setClock('2026-10-25');
    expect(await statusOf(app)).toBe(401);
    expect([...app.secrets.keys()]).toEqual(['loginType']);
    await statusOf(app);
    expect(twin.requests.at(-1).headers.cookie).toBeUndefined();
  });

  it('survives a slow 401 that belongs to an earlier login', async () => {
    const app = await signedIn({ url: twin.url });
    const slow = app.request('/api/test/held');
    await eventually(() => expect(twin.held).toHaveLength(1));
    await app.post('/api/login', app.credentials);
    twin.held.pop().code(401).send({});
    expect((await slow).status).toBe(401);
    expect(await statusOf(await app.restart())).toBe(200);
  });

  it.each([
    ['the person changes it', async (app) => (await app.call('changeServer', twin.url), app)],
    ['a roll-out presets another', (app) => app.restart({ presetServer: twin.url })],
  ])('does not follow to another server when %s', async (_, move) => {
    const app = await signedIn();
    twin.requests.length = 0;
    expect(await statusOf(await move(app))).toBe(401);
    expect(twin.requests.filter(({ headers }) => headers.cookie)).toEqual([]);
    expect(app.secrets.has('cookie')).toBe(false);
  });

  it('stays when the new address fails its test, or is the same', async () => {
    const app = await signedIn();
    expect((await app.call('changeServer', 'ftp://localhost')).problem).toContain('の形で');
    expect(await app.call('changeServer', `${server.url}/login/company`)).toEqual({ problem: null });
    expect(await statusOf(app)).toBe(200);
  });

  it.each([
    ['damaged', () => '{'],
    ['out of date', (kept) => JSON.stringify({ ...JSON.parse(kept), expirationDate: 1 })],
  ])('is dropped when its entry is %s', async (_, spoil) => {
    const app = await signedIn();
    app.secrets.set('cookie', spoil(app.secrets.get('cookie')));
    const restarted = await app.restart();
    expect(app.secrets.has('cookie')).toBe(false);
    expect(await statusOf(restarted)).toBe(401);
  });
});

describe('forwarding', () => {
  it('carries an upload whole, and its progress back', async () => {
    const app = await signedIn();
    const body = new FormData();
    for (const { name, bytes } of exampleFiles('october')) body.append('files', new Blob([bytes]), name);
    const headers = { accept: PROGRESS_MEDIA_TYPE };
    const response = await app.request('/api/imports', { method: 'POST', headers, body });
    const lines = (await response.text()).trim().split('\n').map(JSON.parse);
    expect(lines[0]).toHaveProperty('progress');
    expect(lines.at(-1).status).toBe(200);
    expect((await (await app.request('/api/contracts?q=K001')).json()).data).toHaveLength(1);
  });

  it('brings a PDF byte for byte under its Japanese name, and saves a repeated payment once', async () => {
    const books = await openBooks(server);
    const { payer_id } = await books.addStay({ A: ['2026-10-01', '2026-10-10'] });
    const [invoice] = await books.close('2026-10');
    const app = await signedIn({ company: books.company });
    const path = `/api/invoices/${invoice.id}/pdf`;
    const [forwarded, direct] = [await app.request(path), await books.admin.request(path)];
    expect(decodeURIComponent(forwarded.headers.get('content-disposition'))).toMatch(/請求書.*\.pdf$/);
    const pdf = Buffer.from(await forwarded.arrayBuffer());
    expect(String(pdf.subarray(0, 5))).toBe('%PDF-');
    expect(pdf.equals(Buffer.from(await direct.arrayBuffer()))).toBe(true);

    const payment = { payer_id, amount: 100, paid_on: '2026-11-05', method: PaymentType.transfer };
    const pay = async () =>
      (
        await app.post(recordPayment.path.replace(':payer_id', payer_id), payment, {
          'idempotency-key': 'once',
        })
      ).json();
    const first = await pay();
    expect(first).toHaveProperty('data');
    expect(await pay()).toEqual(first);
  });

  it('streams events as they come, and hangs up each stream that is cancelled', async () => {
    const app = await signedIn({ url: twin.url });
    for (let round = 0; round < 8; round++) {
      const reader = (await app.request('/api/test/events')).body.getReader();
      const next = async () => Buffer.from((await reader.read()).value).toString();
      expect(await next()).toBe('data: first\n\n');
      for (const stream of twin.streams) stream.write('data: second\n\n');
      expect(await next()).toBe('data: second\n\n');
      await reader.cancel();
      await eventually(() => expect(twin.streams.size).toBe(0));
    }
  });

  it('passes only the listed headers, and makes the answer inert', async () => {
    const app = await signedIn({ url: twin.url });
    const headers = { cookie: 'hiyori_session=made-up', origin: 'app://hiyori', 'x-forwarded-for': '::1' };
    const response = await app.request('/api/auth-user?q=%E5%B1%B1', { headers });
    const arrived = twin.requests.at(-1);
    expect(arrived.url).toBe('/api/auth-user?q=%E5%B1%B1');
    expect(arrived.headers.cookie).toBe(`hiyori_session=${tokenOf(app)}`);
    for (const name of ['origin', 'x-forwarded-for']) expect(arrived.headers).not.toHaveProperty(name);
    expect(response.headers.get('content-security-policy')).toContain('sandbox');
  });

  it('follows no redirect, and serves no other origin', async () => {
    const app = await signedIn({ url: twin.url });
    twin.requests.length = 0;
    expect((await app.request('/api/test/moved')).type).toBe('error');
    for (const initiatorOrigin of ['null', twin.url])
      expect((await app.request('/api/auth-user', { initiatorOrigin })).status).toBe(403);
    expect((await app.answerRequest(new Request('app://other/api/auth-user'))).status).toBe(403);
    expect(twin.requests.map(({ url }) => url)).toEqual(['/api/test/moved']);
  });
});
