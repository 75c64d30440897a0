import { beforeEach, expect, it } from 'vitest';
import * as api from '@shared/api/messages/announcements';
import * as mine from '@shared/api/messages/received-announcements';
import { sum } from '@shared/kit/collections';
import { ProcessStatus } from '@shared/enums/contracts';
import { Role } from '@shared/enums/roles';
import { runJob } from '@server/core/job';
import { hearersOf } from '@server/testing/events';
import { unnamedInLog } from '@server/testing/log-words';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';
import { tellOfScheduled } from './audience';

const server = useTestServer();
const NOTE = { title: '年末年始のご案内', body: '本文', reach: 'all', timing: 'now', to_staff: true };

let books, company, nurse;
const write = async (fields) => (await books.admin.data(api.createAnnouncement, { ...NOTE, ...fields })).id;
const get = (id) => books.admin.data(api.getAnnouncement, { id });
const change = async (id, fields) =>
  books.admin.send(api.updateAnnouncement, { ...NOTE, id, version: (await get(id)).version, ...fields });
const withdraw = async (id) => books.admin.call(api.withdrawAnnouncement, await get(id));
const unread = async (client = nurse) => (await client.data(mine.getUnreadAnnouncements)).count;
/** Whether it can be opened, whether it is listed, and the badge. */
const standing = async (id, client = nurse) => [
  (await client.send(mine.getReceivedAnnouncement, { id })).status,
  (await client.data(mine.receivedAnnouncements.page)).some((row) => row.id === id),
  await unread(client),
];
const [HIDDEN, UNREAD, READ] = [
  [404, false, 0],
  [200, true, 1],
  [200, true, 0],
];

async function moveTo(time) {
  await books.moveTo(time);
  nurse = await company.signIn(Role.CustomerGu);
}

const hearers = (clients, act) =>
  hearersOf({ db: server.db, companyId: company.id }, 'announcements', clients, act);

beforeEach(async () => {
  books = await openBooks(server);
  ({ company } = books);
  nurse = await company.signIn(Role.CustomerGu);
});

it('reaches, counts and alerts the same people, for every kind of audience', async () => {
  const elsewhere = await company.addFacility();
  const familyOf = (stay) => company.signIn(Role.Contractor, { person_id: stay.user_id });
  const staying = await books.addStay({ A: ['2026-10-01'] });
  const invited = await books.addStay({ A: ['2026-10-01'] }, { customer_id: elsewhere.id });
  await company.insert('relatives', {
    ...{ contract_id: staying.id, invited_by: staying.user_id, person_id: invited.user_id },
    ...{ name: '妹', mobile: '09099990000', expires_at: new Date(0) },
  });
  const clients = {
    ...{
      office: books.admin,
      nurse,
      otherNurse: await company.signIn(Role.CustomerGu, { customer_id: elsewhere.id }),
    },
    ...{ family: await familyOf(staying), relative: await familyOf(invited) },
    leavingToday: await familyOf(await books.addStay({ A: ['2026-10-01', '2026-11-05'] })),
    left: await familyOf(await books.addStay({ A: ['2026-10-01', '2026-11-04'] })),
    cancelled: await familyOf(
      await books.addStay({ A: ['2026-10-01'] }, { process_status: ProcessStatus.cancelled }),
    ),
  };
  const here = { reach: 'chosen', customer_ids: [company.facility.id] };
  const families = { to_staff: false, to_families: true };

  for (const [audience, expected] of [
    [{}, ['nurse', 'otherNurse']],
    [here, ['nurse']],
    [families, ['family', 'relative', 'leavingToday', 'left', 'cancelled']],
    [{ ...families, ...here }, ['family', 'relative', 'leavingToday']],
    [{ to_staff: false, to_office: true }, ['office']],
  ]) {
    let id;
    const heard = await hearers(clients, async () => (id = await write(audience)));
    expect(new Set(heard)).toEqual(new Set(['office', ...expected]));
    for (const [name, client] of Object.entries(clients))
      expect(await standing(id, client), name).toEqual(
        expected.includes(name) ? UNREAD : name === 'office' ? READ : HIDDEN,
      );
    const counts = await books.admin.data(api.countReaders, { ...NOTE, ...audience });
    expect(sum(Object.values(counts), Number)).toBe(expected.length);
    expect(await hearers(clients, () => withdraw(id))).toEqual(heard);
  }
});

it('goes from draft to scheduled, published and expired by the clock', async () => {
  const id = await write({ timing: 'draft', to_staff: false });
  expect([(await get(id)).state, await standing(id)]).toEqual(['draft', HIDDEN]);
  const schedule = {
    timing: 'scheduled',
    publish_on: '2026-11-06',
    publish_time: '09:30',
    expires_on: '2026-11-07',
  };
  expect(await hearers({ nurse }, () => change(id, schedule))).toEqual([]);
  expect(await standing(id, books.admin)).toEqual(HIDDEN);

  for (const [time, state, seen] of [
    ['2026-11-06 09:29', 'scheduled', HIDDEN],
    ['2026-11-06 09:30', 'published', UNREAD],
    ['2026-11-07 23:59', 'published', UNREAD],
    ['2026-11-08 00:00', 'expired', HIDDEN],
  ]) {
    await moveTo(time);
    expect(
      [await standing(id), await books.admin.data(api.announcements.page, { state })],
      time,
    ).toMatchObject([seen, [{ id }]]);
  }
  expect(await standing(id, books.admin)).toEqual(READ);
});

it('alerts open screens when a scheduled one comes due', async () => {
  await write({ timing: 'scheduled', publish_on: '2026-11-05', publish_time: '10:30' });
  const runAt = (time) => () => {
    server.setClock(time);
    return runJob(server.app, tellOfScheduled);
  };
  expect(await hearers({ nurse }, runAt('2026-11-05 10:29'))).toEqual([]);
  expect(await hearers({ nurse }, runAt('2026-11-05 10:30'))).toEqual(['nurse']);
  expect(await hearers({ nurse }, runAt('2026-11-05 10:31'))).toEqual([]);
});

it('is read by each account, and unread again only when asked or published anew', async () => {
  const id = await write({ reach: 'chosen', customer_ids: [company.facility.id] });
  const read = () => Promise.all([1, 2].map(() => nurse.call(mine.markAnnouncementRead, { id })));
  await read();
  expect([
    await unread(),
    await unread(await company.signIn(Role.CustomerSu)),
    (await get(id)).read_count,
  ]).toEqual([0, 1, 1]);

  server.setClock('2026-11-05 10:20');
  await change(id, { body: '誤字の訂正' });
  expect([await unread(), (await get(id)).publish_at]).toEqual([0, '2026-11-05T01:00:00.000Z']);
  expect((await change(id, { version: 1 })).status).toBe(409);
  await change(id, { mark_unread: true });
  expect([await unread(), (await get(id)).read_count]).toEqual([1, 0]);

  await read();
  expect((await change(id, { timing: 'draft' })).body.errors).toHaveProperty('timing');
  await withdraw(id);
  expect(await standing(id)).toEqual(HIDDEN);
  await change(id, {});
  expect([await standing(id), (await get(id)).publish_at]).toEqual([UNREAD, '2026-11-05T01:20:00.000Z']);
  expect(await unnamedInLog(server.db)).toEqual([]);
});

it('says at its field why it cannot go out', async () => {
  for (const [field, given] of [
    ['to_staff', { to_staff: false }],
    ['customer_ids', { reach: 'chosen' }],
    ['publish_on', { timing: 'scheduled', publish_on: '2026-11-05', publish_time: '10:00' }],
    ['publish_time', { timing: 'scheduled', publish_on: '2026-11-06' }],
    ['expires_on', { expires_on: '2026-11-04' }],
  ]) {
    const { body } = await books.admin.send(api.createAnnouncement, { ...NOTE, ...given });
    expect(Object.keys(body.errors)).toEqual([field]);
  }
});
