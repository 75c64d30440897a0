import { afterAll, describe, expect, it } from 'vitest';
import { getAuthUser, logIn } from '@shared/api/office/access';
import { resetPassword } from '@shared/api/office/account-security';
import * as api from '@shared/api/office/accounts';
import { contracts } from '@shared/api/stays/contracts';
import { eventually } from '@server/testing/eventually';
import { unnamedInLog } from '@server/testing/log-words';
import { startMailServer } from '@server/testing/mail-server';
import { openBooks } from '@server/testing/test-books';
import { addCompany, PASSWORD } from '@server/testing/test-company';
import { useTestServer } from '@server/testing/test-server';

const smtp = await startMailServer();
afterAll(() => smtp.stop());

let serial = 0;
const newcomer = (fields) => ({
  name: '新人 一子',
  login: `new${++serial}@example.test`,
  role: 25,
  ...fields,
});
const tokenOf = (link) => link.split('/').at(-1);

describe('with SMTP', () => {
  const server = useTestServer({ env: smtp.env });

  it('mails the invitation, and does not show its link', async () => {
    const admin = await (await addCompany(server)).signIn(20);
    const { login, ...fields } = newcomer();
    expect((await admin.data(api.inviteAccount, { login, ...fields })).link).toBeNull();
    const token = await eventually(() => /reset-password\/(\S+)/.exec(smtp.mailTo(login)[0].text)[1]);
    await server.visitor().call(resetPassword, { token, new_password: PASSWORD });
    const user = await server.visitor().data(logIn, { type: 'company', login, password: PASSWORD });
    expect(user).toMatchObject({ name: '新人 一子', role: 25 });
  });
});

describe('without SMTP', () => {
  const server = useTestServer();
  const accept = (link) =>
    server.visitor().send(resetPassword, { token: tokenOf(link), new_password: PASSWORD });
  const statusOf = async (client) => (await client.send(getAuthUser)).status;
  const change = (client, { id, version, name, login, role }, fields) =>
    client.send(api.updateAccount, { id, version, name, login, role, ward_ids: [], ...fields });
  async function member(company, role, fields) {
    const account = await company.addAccount(role, fields);
    const client = server.visitor();
    await client.call(logIn, account.credentials);
    return { ...account, client };
  }

  it('shows the link once, keeps it nowhere, and ends it when another is issued', async () => {
    const admin = await (await addCompany(server)).signIn(20);
    const { data: first } = await admin.call(api.inviteAccount, newcomer(), { 'idempotency-key': 'a' });
    const { data: second } = await admin.call(
      api.sendPasswordLink,
      { id: first.id },
      { 'idempotency-key': 'b' },
    );
    for (const table of ['audit_log', 'idempotency_keys', 'outbox', 'password_tokens']) {
      const stored = JSON.stringify(await server.db.selectFrom(table).selectAll().execute());
      for (const { link } of [first, second]) expect(stored).not.toContain(tokenOf(link));
    }
    expect((await admin.data(api.getAccount, { id: first.id })).status).toBe('invited');
    expect((await accept(first.link)).status).toBe(422);
    expect((await accept(second.link)).status).toBe(200);
    expect((await admin.data(api.getAccount, { id: first.id })).status).toBe('active');
  });

  it("refuses an address in another company in the same words as one in one's own", async () => {
    const [ours, theirs] = [await addCompany(server), await addCompany(server)];
    const admin = await member(ours, 20);
    const invite = async ({ login }) =>
      (await admin.client.send(api.inviteAccount, newcomer({ login }))).body;
    const refusal = await invite(await theirs.addAccount(25));
    expect(refusal.errors.login[0]).toContain('登録できません');
    expect(await invite(admin)).toEqual(refusal);
  });

  it('applies disabling, a role and an address at once, and guards against a lost edit', async () => {
    const company = await addCompany(server);
    const [admin, other] = [await company.signIn(20), await member(company, 20)];
    expect((await change(admin, other, { role: 25 })).status).toBe(200);
    expect((await other.client.send(api.accounts.page)).status).toBe(403);
    expect((await change(admin, other, { name: '古い画面' })).status).toBe(409);

    await admin.call(api.disableAccount, { id: other.id });
    expect(await statusOf(other.client)).toBe(401);
    expect((await other.client.send(logIn, other.credentials)).status).toBe(422);
    await admin.call(api.enableAccount, { id: other.id });
    expect(await statusOf(other.client)).toBe(401);
    await other.client.call(logIn, other.credentials);

    await change(admin, await admin.data(api.getAccount, { id: other.id }), { login: 'moved@example.test' });
    expect(await statusOf(other.client)).toBe(401);
    await other.client.call(logIn, { ...other.credentials, login: 'moved@example.test' });
  });

  it("lets a facility manage its own accounts and wards, and nobody else's", async () => {
    const { company, addStay } = await openBooks(server);
    const { east, west } = company.facility;
    const { id: contract_id } = await addStay({ A: ['2026-09-01'] });
    await company.insert('placements', { contract_id, start_on: '2026-09-01', ward_id: east });
    const elsewhere = await company.addFacility();
    await company.addAccount(35, { customer_id: elsewhere.id });
    const [head, nurse] = [await member(company, 30), await member(company, 35)];
    const seen = async () => (await nurse.client.data(contracts.page)).length;

    expect((await head.client.data(api.accounts.page)).map(({ id }) => id)).toEqual([head.id, nurse.id]);
    expect(await seen()).toBe(1);
    await change(head.client, nurse, { ward_ids: [west] });
    expect(await seen()).toBe(0);

    const office = await member(company, 20);
    expect((await head.client.send(api.disableAccount, { id: office.id })).status).toBe(404);
    const foreign = await change(office.client, nurse, { version: 2, ward_ids: [elsewhere.east] });
    expect(foreign.body.errors).toEqual({ ward_ids: ['所属する法人の病棟を選択してください'] });
    const { id } = await head.client.data(api.inviteAccount, newcomer({ role: 35, ward_ids: [east, east] }));
    expect(await head.client.data(api.getAccount, { id })).toMatchObject({
      customer: { id: company.facility.id },
      wards: [{ name: '東病棟' }],
    });
  });

  it('lets nobody reach above their role, or across head office and facility', async () => {
    const company = await addCompany(server);
    const [top, admin] = [await member(company, 10), await member(company, 20)];
    const [clerk, head] = [await company.addAccount(25), await member(company, 30)];
    const refusals = [
      await admin.client.send(api.inviteAccount, newcomer({ role: 10 })),
      await head.client.send(api.inviteAccount, newcomer({ role: 25 })),
      await change(admin.client, admin, { role: 10 }),
      await change(top.client, clerk, { role: 30 }),
      await change(top.client, head, { role: 25 }),
    ];
    for (const { body } of refusals) expect(Object.keys(body.errors)).toEqual(['role']);

    expect((await change(admin.client, top, { role: 20 })).status).toBe(403);
    for (const endpoint of [
      api.disableAccount,
      api.enableAccount,
      api.sendPasswordLink,
      api.resetAccountTotp,
    ])
      expect((await admin.client.send(endpoint, { id: top.id })).status).toBe(403);
  });

  it('keeps the owner, and the last role 10 even when two remove each other at once', async () => {
    const owned = await addCompany(server);
    const [owner, deputy] = [await member(owned, 10, { is_owner: true }), await member(owned, 10)];
    expect((await change(deputy.client, owner, { login: 'mine@example.test' })).status).toBe(403);
    expect((await deputy.client.send(api.disableAccount, { id: owner.id })).status).toBe(403);
    expect((await change(owner.client, owner, { role: 20 })).body.message).toContain('オーナー');

    const company = await addCompany(server);
    const [a, b] = [await member(company, 10), await member(company, 10)];
    await a.client.call(api.inviteAccount, newcomer({ role: 10 }));
    const answers = await Promise.all([
      a.client.send(api.disableAccount, { id: b.id }),
      change(b.client, a, { role: 20 }),
    ]);
    expect(answers.filter(({ status }) => status === 200)).toHaveLength(1);
    const last = answers[0].status === 200 ? a : b;
    expect((await change(last.client, last, { role: 20 })).body.message).toContain('最後のシステム管理者');
  });

  it("resets someone else's TOTP, but not one's own", async () => {
    const company = await addCompany(server);
    const [admin, clerk] = [await member(company, 20), await member(company, 25)];
    for (const { id } of [admin, clerk])
      await company.insert('authenticators', { account_id: id, secret: 'JBSWY3DPEHPK3PXP' });
    expect((await server.visitor().send(logIn, clerk.credentials)).status).toBe(422);
    await admin.client.call(api.resetAccountTotp, { id: clerk.id });
    expect(await statusOf(clerk.client)).toBe(401);
    await clerk.client.call(logIn, clerk.credentials);
    expect((await admin.client.send(api.resetAccountTotp, { id: admin.id })).status).toBe(409);
  });

  it('has logged nothing above that lacks a Japanese name', async () => {
    expect(await unnamedInLog(server.db)).toEqual([]);
  });
});
