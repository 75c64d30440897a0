import { expect, it } from 'vitest';
import { getAuthUser } from '@shared/api/office/access';
import { getSecurity } from '@shared/api/office/account-security';
import {
  accounts,
  disableAccount,
  getAccount,
  inviteAccount,
  sendPasswordLink,
} from '@shared/api/office/accounts';
import { units } from '@shared/api/masters/catalog';
import * as api from '@shared/api/office/companies';
import { getSession } from '@shared/api/office/company';
import { sections } from '@shared/api/office/sections';
import { Role } from '@shared/enums/roles';
import { eventually } from '@server/testing/eventually';
import { unnamedInLog } from '@server/testing/log-words';
import { addCompany } from '@server/testing/test-company';
import { useTestServer } from '@server/testing/test-server';

const server = useTestServer();
const NEW = { name: '第二商事', tax_basis: 'exclusive', rounding: 'up' };
const loggedIn = async (company_id) =>
  (
    await server.db
      .selectFrom('audit_log')
      .select('action')
      .where('company_id', '=', company_id)
      .orderBy('id')
      .execute()
  ).map(({ action }) => action);

it('lets the owner alone add a company, see it and work in it', async () => {
  const home = await addCompany(server);
  const [owner, syscon] = [
    await home.signIn(Role.Syscon, { is_owner: true }),
    await home.signIn(Role.Syscon),
  ];
  expect((await syscon.send(api.addCompany, NEW)).status).toBe(403);
  const { id } = await owner.data(api.addCompany, NEW);
  expect((await syscon.data(api.companies.page)).map((each) => each.id)).toEqual([home.id]);
  expect((await syscon.send(api.switchCompany, { id })).status).toBe(404);
  expect(await owner.data(api.companies.page, { q: '第二' })).toMatchObject([{ id, facility_count: 0 }]);

  await owner.call(api.switchCompany, { id });
  expect(await owner.call(getSession)).toEqual({ company_id: id, company_name: NEW.name });
  const unit = await owner.data(units.create, { name: '反' });
  expect((await syscon.send(units.get, unit)).status).toBe(404);
  expect(await loggedIn(id)).toEqual(['companies.create', 'companies.switch', 'units.create']);
  expect((await owner.data(getSecurity)).logins).toHaveLength(1);

  // The stand-in is no account that anyone can list, take over or count as an administrator.
  const standIn = { id: (await owner.call(getAuthUser)).id };
  expect(await owner.data(accounts.page)).toEqual([]);
  for (const call of [getAccount, sendPasswordLink, disableAccount])
    expect((await owner.send(call, standIn)).status).toBe(404);

  await owner.call(api.switchCompany, { id: home.id });
  expect(await owner.call(getAuthUser)).toMatchObject({ company_id: home.id, is_owner: true });
});

it('holds the owner to the TOTP rule of the company switched to, and lets them switch back', async () => {
  const [home, strict] = [await addCompany(server), await addCompany(server)];
  await server.db.updateTable('companies').set({ totp_required: true }).where('id', '=', strict.id).execute();
  const owner = await home.signIn(Role.Syscon, { is_owner: true });
  await owner.call(api.switchCompany, { id: strict.id });
  expect((await owner.send(units.page)).body.message).toContain('2段階認証');
  await owner.call(api.switchCompany, { id: home.id });
  expect((await owner.send(units.page)).status).toBe(200);
});

it('stops a company at once for all but role 10, and refuses a stale save', async () => {
  const { id, signIn } = await addCompany(server);
  const [syscon, clerk] = [await signIn(Role.Syscon), await signIn(Role.CompanyGu)];
  await syscon.call(api.setSystemStatus, { id, version: 1, system_status: 2, stop_notice: '18時に再開' });
  expect((await clerk.send(units.page)).status).toBe(403);
  expect((await clerk.call(getAuthUser)).company.stop_notice).toBe('18時に再開');

  expect((await syscon.send(api.renameCompany, { id, version: 1, name: '新社名' })).status).toBe(409);
  await syscon.call(api.renameCompany, { id, version: 2, name: '新社名' });
  await syscon.call(api.setSystemStatus, { id, version: 3, system_status: 1 });
  expect((await clerk.call(getSession)).company_name).toBe('新社名');
  expect(await unnamedInLog(server.db)).toEqual([]);
});

it('reports a job that has run, and warns once it is overdue', async () => {
  const company = await addCompany(server);
  const housekeeping = async () =>
    (await (await company.signIn(Role.Syscon)).data(api.getSystemHealth)).jobs.find(
      ({ title }) => title === '期限切れデータの整理',
    );
  server.app.wakeUps.emit('wake', 'housekeeping');
  await eventually(async () => expect((await housekeeping()).state).toBe('healthy'));
  await server.db
    .updateTable('job_runs')
    .set({ finished_at: new Date(0) })
    .execute();
  expect((await housekeeping()).state).toBe('overdue');
});

it('puts an account only in a department of its own workplace', async () => {
  const company = await addCompany(server);
  const [admin, manager] = [await company.signIn(Role.CompanySu), await company.signIn(Role.CustomerSu)];
  const office = await admin.data(sections.create, { name: '総務' });
  const ward = await manager.data(sections.create, { name: '総務', customer_id: company.facility.id });
  expect((await manager.send(sections.create, { name: '本社の部署' })).status).toBe(422);
  expect(await manager.data(sections.page)).toMatchObject([ward]);

  const clerk = { name: '新人', login: 'new@example.test', role: Role.CompanyGu };
  expect((await admin.send(inviteAccount, { ...clerk, section_id: ward.id })).body.errors).toHaveProperty(
    'section_id',
  );
  const { id } = await admin.data(inviteAccount, { ...clerk, section_id: office.id });
  expect((await admin.data(getAccount, { id })).section).toEqual({ ...office, name: '総務' });
  expect((await admin.data(sections.get, office)).member_count).toBe(1);
});
