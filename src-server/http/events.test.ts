import { sql } from 'kysely';
import { beforeEach, expect, it } from 'vitest';
import { getAuthUser, logIn, logOut } from '@shared/api/office/access';
import { HEAD_OFFICE, Role } from '@shared/enums/roles';
import { BACKGROUND_HEADER, EVENTS_PATH } from '@shared/protocol/live';
import { publish } from '../core/live';
import { describeOnBoth, describeOnServer } from '../testing/databases';
import { listenAs } from '../testing/events';
import { eventually } from '../testing/eventually';
import { addCompany } from '../testing/test-company';
import { startTestServer, useTestServer } from '../testing/test-server';

const EVERYONE = { roles: Role.options.map(({ value }) => value) };
const ends = (stream) => eventually(() => expect(stream.ended).toBe(true));

describeOnBoth('live events', (kind) => {
  const server = useTestServer({ kind });
  let company;
  const tell = (topic, audience, db = server.db) => publish({ db, companyId: company.id }, topic, audience);
  beforeEach(async () => {
    server.setClock('2026-10-01 10:00');
    company = await addCompany(server);
  });

  it('reach their audience and nobody else, and only on commit', async () => {
    const { id: customerId, east, west } = company.facility;
    const other = await addCompany(server);
    const clients = {
      clerk: await company.signIn(Role.CompanyGu),
      manager: await company.signIn(Role.CustomerSu),
      east: await company.signIn(Role.CustomerGu, { wardIds: [east] }),
      west: await company.signIn(Role.CustomerGu, { wardIds: [west] }),
      elsewhere: await company.signIn(Role.CustomerSu, { customer_id: (await company.addFacility()).id }),
      stranger: await other.signIn(Role.Syscon),
    };
    const streams = {};
    for (const [name, client] of Object.entries(clients)) streams[name] = await listenAs(client);

    const failing = server.db.transaction().execute(async (trx) => {
      await tell('shipments', EVERYONE, trx);
      throw new Error('rolled back');
    });
    await expect(failing).rejects.toThrow('rolled back');
    await tell('wards', { roles: HEAD_OFFICE, customerId, wardIds: [east] });
    const nobodies = Array.from({ length: 2_000 }, (_, index) => 1_000_000 + index);
    await tell('chat', { accountIds: [...nobodies, (await clients.west.call(getAuthUser)).id] });
    await tell('notices', EVERYONE);
    await publish({ db: server.db, companyId: other.id }, 'notices', EVERYONE);

    await eventually(() =>
      expect(Object.values(streams).map(({ topics }) => topics.toSorted().join())).toEqual([
        'notices,wards',
        'notices,wards',
        'notices,wards',
        'chat,notices',
        'notices',
        'notices',
      ]),
    );
  });

  it('need a login, and end with it', async () => {
    expect((await server.visitor().request(EVENTS_PATH)).status).toBe(401);
    const { credentials } = await company.addAccount(Role.CompanyGu);
    const [desk, tablet] = [server.visitor(), server.visitor()];
    for (const client of [desk, tablet]) await client.call(logIn, credentials);
    const [ending, staying] = [await listenAs(desk), await listenAs(tablet)];

    await desk.call(logOut);
    await ends(ending);
    await tell('wards', EVERYONE);
    await eventually(() => expect(staying.topics).toEqual(['wards']));
    expect((await desk.request(EVENTS_PATH)).status).toBe(401);
  });

  it('do not keep an unattended login alive, and say nothing once it has run out', async () => {
    const clerk = await company.signIn(Role.CompanyGu);
    server.setClock('2026-10-01 10:50');
    const stream = await listenAs(clerk);
    await clerk.call(getAuthUser, {}, { [BACKGROUND_HEADER]: '1' });
    server.setClock('2026-10-01 11:00');
    await tell('wards', EVERYONE);
    await ends(stream);
    expect(stream.topics).toEqual([]);
  });

  it("end when the account's wards, role or company change", async () => {
    const nurse = await company.signIn(Role.CustomerGu);
    const { id } = await nurse.call(getAuthUser);
    let stream = await listenAs(nurse);
    await company.insert('account_wards', { account_id: id, ward_id: company.facility.east });
    await ends(stream);
    stream = await listenAs(nurse);
    await server.db.updateTable('accounts').set({ role: Role.CustomerSu }).where('id', '=', id).execute();
    await ends(stream);
    stream = await listenAs(nurse);
    await server.db.updateTable('companies').set({ system_status: 2 }).where('id', '=', company.id).execute();
    await ends(stream);
  });

  it('are limited to ten a login, the oldest giving way', async () => {
    const clerk = await company.signIn(Role.CompanyGu);
    const streams = [];
    while (streams.length < 11) streams.push(await listenAs(clerk));
    await ends(streams[0]);
    expect(streams.filter(({ ended }) => ended)).toHaveLength(1);
  });
});

describeOnServer('live events between processes', (kind) => {
  const server = useTestServer({ kind });

  it('end when the listening connection is lost, work again on the next stream, and let the server stop', async () => {
    const company = await addCompany(server);
    const second = await startTestServer({ database: server.app.settings.database });
    const clerk = second.visitor();
    await clerk.call(logIn, (await company.addAccount(Role.CompanyGu)).credentials);
    let stream = await listenAs(clerk);
    await sql`select pg_terminate_backend(pid) from pg_stat_activity
      where datname = current_database() and query like 'listen %'`.execute(server.db);
    await ends(stream);

    stream = await listenAs(clerk);
    await publish({ db: server.db, companyId: company.id }, 'chat', EVERYONE);
    await eventually(() => expect(stream.topics).toEqual(['chat']));
    await second.stop();
    await ends(stream);
  });
});
