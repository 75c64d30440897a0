import { beforeEach, expect, it } from 'vitest';
import { logIn } from '@shared/api/office/access';
import { disableAccount, enableAccount, updateAccount } from '@shared/api/office/accounts';
import { actionLog } from '@shared/api/office/action-log';
import * as api from '@shared/api/office/api-tokens';
import { updateIssuer } from '@shared/api/office/company';
import { contracts } from '@shared/api/stays/contracts';
import { unnamedInLog } from '@server/testing/log-words';
import { addCompany } from '@server/testing/test-company';
import { useTestServer } from '@server/testing/test-server';
import { useCases } from '@server/use-cases';

const server = useTestServer();
beforeEach(() => server.setClock('2026-10-01'));

async function withToken(access) {
  const company = await addCompany(server);
  const [maker, client] = [await company.addAccount(20), server.visitor()];
  await client.call(logIn, maker.credentials);
  const { data } = await client.call(
    api.createApiToken,
    { name: '会計', access, days: 30 },
    { 'idempotency-key': 'a' },
  );
  const headers = { authorization: `Bearer ${data.token}`, 'x-requested-with': '' };
  const status = async (endpoint, input, caller = server.visitor()) =>
    (await caller.send(endpoint, input, headers)).status;
  return { ...data, maker, client, status, top: await company.signIn(10) };
}

it('reads with a read token, notes its use, and stores only its hash', async () => {
  const { token, status, client } = await withToken('read');
  expect((await client.data(api.apiTokens.page))[0].last_used_at).toBeNull();
  expect(await status(contracts.page)).toBe(200);
  expect(await status(updateIssuer, { name: '新社名' })).toBe(403);
  expect(await status(updateIssuer, { name: '新社名' }, client), 'a cookie adds nothing').toBe(403);
  expect(await status(actionLog.page), "beyond its maker's role").toBe(403);
  expect((await client.data(api.apiTokens.page))[0].last_used_at).toBe('2026-10-01T01:00:00.000Z');
  for (const table of ['api_tokens', 'audit_log', 'idempotency_keys'])
    expect(JSON.stringify(await server.db.selectFrom(table).selectAll().execute())).not.toContain(token);
});

it("writes with a write token under the token's name, while its maker may", async () => {
  const { status, top, maker } = await withToken('write');
  expect(await status(updateIssuer, { name: '新社名' })).toBe(200);
  const [entry] = await top.data(actionLog.page, { account_id: maker.id });
  expect(entry.actor_name).toBe('職員20（APIトークン「会計」）');
  const { id, version, name, login } = maker;
  await top.call(updateAccount, { id, version, name, login, role: 25, ward_ids: [] });
  expect(await status(updateIssuer, { name: '別の社名' })).toBe(403);
});

it('never manages passwords, TOTP, accounts or tokens, and OpenAPI says so', async () => {
  const { status } = await withToken('write');
  const { paths } = await (await server.visitor().request('/api/openapi.json')).json();
  const closed = useCases
    .map(({ endpoint }) => endpoint)
    .filter(({ who }) => who !== 'public')
    .filter(({ path }) => /^\/api\/(account|api-tokens|logout|company\/totp)/.test(path));
  expect(closed.length).toBeGreaterThan(20);
  for (const endpoint of closed) {
    expect(await status(endpoint, { id: 1 }), endpoint.name).toBe(403);
    const { security } = paths[endpoint.path.replace(':id', '{id}')][endpoint.method.toLowerCase()];
    expect(security).toEqual([{ cookie: [] }]);
  }
  expect(paths['/api/contracts'].get.security).toContainEqual({ bearer: ['read'] });
  expect(paths['/api/contracts'].post.security).toContainEqual({ bearer: ['write'] });
});

it('ends when revoked, when its maker is disabled, and when it expires', async () => {
  const [revoked, orphaned, expiring] = [
    await withToken('read'),
    await withToken('read'),
    await withToken('read'),
  ];
  await revoked.top.call(api.revokeApiToken, { id: revoked.id });
  expect(await revoked.status(contracts.page)).toBe(401);

  for (const endpoint of [disableAccount, enableAccount]) {
    await orphaned.top.call(endpoint, { id: orphaned.maker.id });
    expect(await orphaned.status(contracts.page)).toBe(401);
  }

  server.setClock('2026-10-31 09:59');
  expect(await expiring.status(contracts.page)).toBe(200);
  server.setClock('2026-10-31 10:00');
  expect(await expiring.status(contracts.page)).toBe(401);
  expect(await unnamedInLog(server.db)).toEqual([]);
});

it("keeps role 20 from revoking role 10's token", async () => {
  const { top, client } = await withToken('read');
  const { id } = await top.data(api.createApiToken, { name: '監査', access: 'read', days: 1 });
  expect((await client.send(api.revokeApiToken, { id })).status).toBe(403);
});
