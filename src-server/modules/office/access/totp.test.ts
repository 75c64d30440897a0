import { URI } from 'otpauth';
import { beforeEach, expect, it } from 'vitest';
import { getAuthUser, logIn } from '@shared/api/office/access';
import * as api from '@shared/api/office/account-security';
import { updateIssuer } from '@shared/api/office/company';
import { Role } from '@shared/enums/roles';
import { addCompany, PASSWORD } from '@server/testing/test-company';
import { useTestServer } from '@server/testing/test-server';
import { LIMITS } from './throttle';

const server = useTestServer();
const password = { password: PASSWORD };
const keyed = () => ({ 'idempotency-key': crypto.randomUUID() });
let company;
beforeEach(async () => {
  server.setClock('2026-10-01 10:00');
  company = await addCompany(server);
});

async function setUp(client) {
  const { uri, secret } = (await client.call(api.beginTotp, password, keyed())).data;
  const codeNow = () => URI.parse(uri).generate({ timestamp: server.app.clock().getTime() });
  const { recovery_codes } = (await client.call(api.confirmTotp, { code: codeNow() }, keyed())).data;
  return { secret, codeNow, recovery_codes };
}

async function accountWithTotp() {
  const { credentials } = await company.addAccount(Role.CompanySu);
  const client = server.visitor();
  await client.call(logIn, credentials);
  const withCode = (code?) => server.visitor().send(logIn, { ...credentials, code });
  return { client, credentials, withCode, ...(await setUp(client)) };
}

it('asks for a code only after the right password, and sets no cookie without one', async () => {
  const { withCode, credentials } = await accountWithTotp();
  const asked = await withCode();
  expect([asked.status, Object.keys(asked.body.errors), asked.headers.getSetCookie()]).toEqual([
    422,
    ['code'],
    [],
  ]);
  const wrong = await server.visitor().send(logIn, { ...credentials, password: 'wrong' });
  expect(Object.keys(wrong.body.errors)).toEqual(['login']);
});

it('takes each code once, even in a race, and not when it is stale', async () => {
  const { withCode, codeNow } = await accountWithTotp();
  expect((await withCode(codeNow())).status).toBe(422);

  server.setClock('2026-10-01 10:01:00');
  const code = codeNow();
  server.setClock('2026-10-01 10:01:30');
  const raced = await Promise.all([withCode(code), withCode(code), withCode(code)]);
  expect(raced.map(({ status }) => status).sort()).toEqual([200, 422, 422]);

  const unused = codeNow();
  server.setClock('2026-10-01 10:02:30');
  expect((await withCode(unused)).status).toBe(422);
});

it('takes each recovery code once, however it is typed, until they are renewed', async () => {
  const { client, withCode, recovery_codes } = await accountWithTotp();
  expect((await withCode(recovery_codes[0].toLowerCase().replaceAll('-', ' '))).status).toBe(200);
  expect((await withCode(recovery_codes[0])).status).toBe(422);
  expect((await client.data(api.getSecurity)).recovery_codes_left).toBe(9);

  const renewed = await client.data(api.renewRecoveryCodes, password);
  expect((await withCode(recovery_codes[1])).status).toBe(422);
  expect((await withCode(renewed.recovery_codes[1])).status).toBe(200);
});

it('limits guesses at the code by someone who has the password', async () => {
  const { withCode, recovery_codes } = await accountWithTotp();
  for (let guess = 0; guess < LIMITS.codeByAccount.attempts; guess++)
    expect((await withCode('wrong')).status).toBe(422);
  expect((await withCode(recovery_codes[0])).status).toBe(429);
});

it('needs the password to set up or turn off, and keeps the old phone until the new is confirmed', async () => {
  const { client, withCode, codeNow } = await accountWithTotp();
  for (const endpoint of [api.beginTotp, api.renewRecoveryCodes, api.turnOffTotp]) {
    expect((await client.send(endpoint, { password: 'wrong' })).body.errors).toHaveProperty('password');
  }
  await client.call(api.beginTotp, password);
  server.setClock('2026-10-01 10:05');
  expect((await client.send(api.confirmTotp, { code: codeNow() })).status).toBe(422);
  expect((await withCode(codeNow())).status).toBe(200);

  await client.call(api.turnOffTotp, password);
  expect((await withCode()).status).toBe(200);
  expect(await client.data(api.getSecurity)).toMatchObject({ totp_enabled: false, recovery_codes_left: 0 });
});

it('holds staff who have no TOTP once an administrator makes it compulsory', async () => {
  const colleague = await company.signIn(Role.CompanySu);
  expect((await colleague.send(api.requireTotp, { totp_required: true })).status).toBe(409);
  await (await accountWithTotp()).client.call(api.requireTotp, { totp_required: true });

  expect((await colleague.call(getAuthUser)).must_set_up_totp).toBe(true);
  expect((await colleague.send(updateIssuer, { due_day: 20 })).status).toBe(403);
  expect((await colleague.send(api.requireTotp, { totp_required: false })).status).toBe(403);
  await setUp(colleague);
  expect((await colleague.send(updateIssuer, { due_day: 20 })).status).toBe(200);
  expect((await colleague.send(api.turnOffTotp, password)).status).toBe(409);

  const elsewhere = await (await addCompany(server)).signIn(Role.CompanySu);
  expect((await elsewhere.call(getAuthUser)).must_set_up_totp).toBe(false);
});

it('leaves no secret in the action log or under an idempotency key', async () => {
  const { client, secret, recovery_codes } = await accountWithTotp();
  const renewed = (await client.call(api.renewRecoveryCodes, password, keyed())).data.recovery_codes;
  await client.call(api.turnOffTotp, password, keyed());
  await client.call(api.changePassword, { ...password, new_password: 'my-new-password' }, keyed());

  const rowsOf = (table) =>
    server.db.selectFrom(table).selectAll().where('company_id', '=', company.id).execute();
  expect(await rowsOf('idempotency_keys')).toEqual([]);
  const log = await rowsOf('audit_log');
  expect(log).toHaveLength(6);
  for (const text of [secret, PASSWORD, 'my-new-password', 'argon2', ...recovery_codes, ...renewed]) {
    expect(JSON.stringify(log)).not.toContain(text);
  }
});
