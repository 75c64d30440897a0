import { afterAll, beforeEach, describe, expect, it } from 'vitest';
import { getAuthUser, logIn } from '@shared/api/office/access';
import * as api from '@shared/api/office/account-security';
import { getDemoOutbox } from '@shared/api/office/outbox';
import { Role } from '@shared/enums/roles';
import { runJob } from '@server/core/job';
import { eventually } from '@server/testing/eventually';
import { startMailServer } from '@server/testing/mail-server';
import { addCompany } from '@server/testing/test-company';
import { useTestServer } from '@server/testing/test-server';
import { deliverMail } from '../outbox/delivery-jobs';
import { mailPasswordLink } from './password-links';

const smtp = await startMailServer();
afterAll(() => smtp.stop());
const new_password = 'my-new-password';

describe('with SMTP', () => {
  const server = useTestServer({ env: { ...smtp.env, HIYORI_PUBLIC_URL: 'https://hiyori.example.test/' } });
  const ask = (email) => server.visitor().send(api.requestPasswordReset, { email });
  const reset = (token) => server.visitor().send(api.resetPassword, { token, new_password });
  const tokenFor = (address) =>
    eventually(
      () => /^https:\/\/hiyori\.example\.test\/reset-password\/(\S+)$/m.exec(smtp.mailTo(address)[0].text)[1],
    );
  let company;
  beforeEach(async () => {
    server.setClock('2026-10-01 10:00');
    company = await addCompany(server);
  });

  async function accountWithLink() {
    const account = await company.addAccount(Role.CustomerGu);
    await ask(account.login);
    return { ...account, token: await tokenFor(account.login) };
  }

  it('mails a link that sets the password once and ends every login', async () => {
    const { login, credentials, token } = await accountWithLink();
    expect(smtp.mailTo(login)).toMatchObject([
      { from: smtp.env.MAIL_FROM, subject: '【テスト運営株式会社】パスワード再設定のご案内' },
    ]);
    const client = server.visitor();
    await client.call(logIn, credentials);
    expect(await server.visitor().data(api.checkPasswordLink, { token })).toEqual({
      login,
      type: 'customer',
      invitation: false,
    });

    const raced = await Promise.all([reset(token), reset(token)]);
    expect(raced.map(({ status }) => status).sort()).toEqual([200, 422]);
    expect((await reset(token)).body.errors).toHaveProperty('token');
    expect((await client.send(getAuthUser)).status).toBe(401);
    expect((await client.send(logIn, credentials)).status).toBe(422);
    expect((await client.send(logIn, { ...credentials, password: new_password })).status).toBe(200);
  });

  it('keeps no copy of a link that has been sent', async () => {
    const { token } = await accountWithLink();
    await eventually(async () => {
      for (const table of ['outbox', 'password_tokens', 'audit_log']) {
        expect(JSON.stringify(await server.db.selectFrom(table).selectAll().execute())).not.toContain(token);
      }
    });
  });

  it('refuses a link after an hour, or once its account is disabled or has another address', async () => {
    for (const change of [{ disabled_at: new Date(0) }, { login: 'moved@example.test' }]) {
      const { id, token } = await accountWithLink();
      await server.db.updateTable('accounts').set(change).where('id', '=', id).execute();
      expect((await reset(token)).status).toBe(422);
    }
    const { token } = await accountWithLink();
    server.setClock('2026-10-01 11:00');
    expect((await reset(token)).status).toBe(422);
  });

  it('answers and throttles alike for known and unknown addresses', async () => {
    const { login } = await company.addAccount(Role.CompanyGu);
    const statuses = [];
    for (let request = 0; request < 6; request++) {
      const [known, unknown] = await Promise.all([ask(login), ask('nobody@example.test')]);
      expect(unknown).toMatchObject({ status: known.status, body: known.body });
      statuses.push(known.status);
    }
    expect(statuses).toEqual([200, 200, 200, 200, 200, 429]);
    await eventually(() => expect(smtp.mailTo(login)).toHaveLength(5));
    expect(smtp.mailTo('nobody@example.test')).toEqual([]);
  });

  it('does not get round TOTP', async () => {
    const { id, credentials, token } = await accountWithLink();
    await company.insert('authenticators', { account_id: id, secret: 'JBSWY3DPEHPK3PXP' });
    expect((await reset(token)).headers.getSetCookie()).toEqual([]);
    const answer = await server.visitor().send(logIn, { ...credentials, password: new_password });
    expect(answer.body.errors).toHaveProperty('code');
  });

  it('gives an invited account its first password, within a week', async () => {
    const account = await company.addAccount(Role.CompanyGu, { password_hash: null });
    const ctx = {
      app: server.app,
      db: server.db,
      now: server.app.clock(),
      afterCommit: (effect) => effect(),
    };
    await mailPasswordLink(ctx, account, 'invitation');
    const token = await tokenFor(account.login);
    server.setClock('2026-10-07');
    expect((await server.visitor().data(api.checkPasswordLink, { token })).invitation).toBe(true);
    await reset(token);
    expect(
      (await server.visitor().send(logIn, { ...account.credentials, password: new_password })).status,
    ).toBe(200);
  });

  it('shows its outbox to nobody', async () => {
    expect((await (await company.signIn(Role.Syscon)).send(getDemoOutbox)).status).toBe(404);
  });
});

describe('without SMTP', () => {
  const server = useTestServer();

  it('says so instead of promising a mail', async () => {
    expect(await server.visitor().data(api.getResetAvailability)).toEqual({ by_mail: false });
    expect((await server.visitor().send(api.requestPasswordReset, { email: 'a@example.test' })).status).toBe(
      409,
    );
  });
});

describe('in the demo', () => {
  const server = useTestServer({ env: smtp.env });

  it('keeps mail in the outbox, even where SMTP is set', async () => {
    server.app.settings.demo = true;
    const { login } = await (await addCompany(server)).addAccount(Role.CompanyGu);
    await server.visitor().call(api.requestPasswordReset, { email: login });
    await runJob(server.app, deliverMail);
    expect(await server.visitor().data(getDemoOutbox)).toMatchObject([
      { recipient: login, body: expect.stringContaining(`${server.url}/reset-password/`) },
    ]);
    expect(smtp.mailTo(login)).toEqual([]);
  });
});
