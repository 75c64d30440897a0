import { randomUUID } from 'node:crypto';
import { beforeEach, describe, expect, it } from 'vitest';
import { logIn } from '@shared/api/office/access';
import * as chat from '@shared/api/messages/chat';
import { mergePeople, previewMerge } from '@shared/api/stays/collation';
import { changeContractor } from '@shared/api/stays/contracts';
import { Role } from '@shared/enums/roles';
import { runJob } from '@server/core/job';
import { hearersOf } from '@server/testing/events';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';
import { personKeys } from '@server/core/person-keys';
import { remindFamilies } from './remind-families';

const server = useTestServer();
/** Run as the demo would run it, since the test server has no SMS provider. */
const remind = () =>
  runJob(
    {
      ...server.app,
      settings: { ...server.app.settings, demo: true, publicUrl: 'https://hiyori.example.test' },
    },
    remindFamilies,
  );

let books, company, stay, office, son, sonAccount;
const addPerson = (name) =>
  company.insert('people', { code: randomUUID(), name, ...personKeys({ name, kana: null }) });
const familyOf = ({ id, name }) => company.signIn(Role.Contractor, { person_id: id, name });
const nurseOf = (ward) => company.signIn(Role.CustomerGu, { wardIds: [company.facility[ward]] });
const setCanChat = (can_chat) =>
  server.db.updateTable('customers').set({ can_chat }).where('id', '=', company.facility.id).execute();

const open = async (client, endpoint, input) => (await client.data(endpoint, input)).id;
const withOffice = (client) => open(client, chat.openOwnThread, { with: 'office', contract_id: stay.id });
const say = (client, id, body, key = randomUUID()) => client.send(chat.sendMessage, { id, key, body });
const read = (client, id, range) => client.data(chat.getMessages, { id, ...range });
const bodies = async (...given) => (await read(...given)).messages.map(({ body }) => body);
const unread = async (client) => (await client.data(chat.getUnreadChat)).messages;
const listed = async (client, filters) =>
  (await client.data(chat.chatThreads.page, filters)).map(({ id }) => id);

async function expectShutOut(client, id) {
  const answers = [
    await client.send(chat.getThread, { id }),
    await client.send(chat.getMessages, { id }),
    await client.send(chat.markRead, { id, number: 1 }),
    await say(client, id, 'のぞき見'),
  ];
  expect(answers.map(({ status }) => status)).toEqual([404, 404, 404, 404]);
}

async function invite(name) {
  const person = await addPerson(name);
  await company.insert('relatives', {
    ...{ contract_id: stay.id, invited_by: stay.contractor_user_id, person_id: person.id },
    ...{ name, mobile: '09099990000', expires_at: new Date(0) },
  });
  return familyOf(person);
}

beforeEach(async () => {
  books = await openBooks(server);
  ({ company } = books);
  const contractor = await addPerson('佐藤 一郎');
  stay = await books.addStay({ A: ['2026-10-01'] }, { contractor_user_id: contractor.id, relationship: 3 });
  await company.insert('placements', {
    contract_id: stay.id,
    start_on: '2026-10-01',
    ward_id: company.facility.east,
  });
  office = await company.signIn(Role.Syscon, { name: '青木 誠' });
  sonAccount = await company.addAccount(Role.Contractor, { person_id: contractor.id, name: contractor.name });
  son = server.visitor();
  await son.call(logIn, sonAccount.credentials);
});

describe('a conversation', () => {
  it('is one thread whoever opens it, with unread counts and read marks for each side', async () => {
    const [id, same] = await Promise.all([
      withOffice(son),
      open(office, chat.openFamilyThread, { contract_id: stay.id }),
    ]);
    expect([same, await listed(office)]).toEqual([id, []]);

    await say(son, id, '<b>質問</b>です');
    await say(son, id, '続き');
    expect([await unread(office), await unread(son), await listed(office, { state: 'unread' })]).toEqual([
      2,
      0,
      [id],
    ]);
    await office.call(chat.markRead, { id, number: 1 });
    expect([await unread(office), (await read(son, id)).they_read]).toEqual([1, 1]);
    await office.call(chat.markRead, { id, number: 99 });
    await office.call(chat.markRead, { id, number: 1 });
    expect((await read(son, id)).they_read).toBe(2);
    expect([
      await listed(office, { state: 'unread' }),
      await listed(office, { state: 'unanswered' }),
    ]).toEqual([[], [id]]);

    await say(office, id, 'お答えします');
    expect([await unread(son), await listed(office, { state: 'unanswered' })]).toEqual([1, []]);
    const senders = async (client) => (await read(client, id)).messages.map(({ sender }) => sender);
    expect(await senders(office)).toEqual(['佐藤 一郎', '佐藤 一郎', '青木 誠']);
    expect(await senders(son)).toEqual(['佐藤 一郎', '佐藤 一郎', 'テスト運営株式会社']);
    expect((await bodies(office, id))[0]).toBe('<b>質問</b>です');
    expect(await office.data(chat.getThread, { id })).toMatchObject({
      ...{ title: '佐藤 一郎', about: '佐藤 花子 さんの契約者' },
      contract: { contract_no: stay.contract_no, ward_name: '東病棟' },
    });
    for (const [q, found] of [
      ['はなこ', [id]],
      ['一郎', [id]],
      [stay.contract_no, [id]],
      ['鈴木', []],
    ])
      expect(await listed(office, { q }), q).toEqual(found);
    expect(await listed(office, { with: 'facility' })).toEqual([]);
  });

  it('numbers messages with no gap when both sides send and retry at once, and pages them both ways', async () => {
    const id = await withOffice(son);
    const sends = Array.from({ length: 60 }, (_, index) => [
      index % 2 ? son : office,
      id,
      `${index}`,
      `key${index}`,
    ]);
    const answers = await Promise.all([...sends, ...sends.slice(0, 10)].map((each) => say(...each)));
    const numbers = answers.map(({ body }) => body.data.number);
    expect(numbers.slice(60)).toEqual(numbers.slice(0, 10));

    const newest = await read(son, id);
    const older = await read(son, id, { before: newest.messages[0].number });
    const all = [...older.messages, ...newest.messages];
    expect(all.map(({ number }) => number)).toEqual(sends.map((_, index) => index + 1));
    expect(all.map(({ body }) => numbers[body])).toEqual(all.map(({ number }) => number));
    expect((await read(son, id, { after: 0 })).messages).toEqual(all.slice(0, 50));
    expect((await read(son, id, { after: 58 })).messages).toEqual(all.slice(58));
    expect([await unread(son), await unread(office)]).toEqual([30, 30]);
  });

  it('refuses a blank or overlong message, and another under a used key', async () => {
    const id = await withOffice(son);
    await say(son, id, '一通目', 'key');
    expect((await say(son, id, '別の内容', 'key')).status).toBe(409);
    expect((await say(son, id, ' \n')).body.errors).toEqual({ body: ['入力してください'] });
    expect((await say(son, id, 'あ'.repeat(2001))).body.errors).toEqual({
      body: ['2000文字以内で入力してください'],
    });
    expect(await bodies(son, id)).toEqual(['一通目']);
  });
});

describe('who sees a thread', () => {
  it('keeps a relative and the contractor apart, and both from the facility', async () => {
    await setCanChat(1);
    const sister = await invite('高橋 恵子');
    const [his, hers] = [await withOffice(son), await withOffice(sister)];
    await say(son, his, '兄から');
    await say(sister, hers, '妹から');
    await expectShutOut(sister, his);
    await expectShutOut(son, hers);
    await expectShutOut(await company.signIn(Role.CustomerSu), his);
    expect((await sister.data(chat.getOwnThreads)).map((line) => line.with)).toEqual(['office']);
    expect((await son.data(chat.getOwnThreads)).map((line) => line.with)).toEqual(['office', 'facility']);
    expect((await sister.send(chat.openOwnThread, { with: 'facility', contract_id: stay.id })).status).toBe(
      409,
    );

    await server.db.deleteFrom('relatives').where('contract_id', '=', stay.id).execute();
    await expectShutOut(sister, hers);
    expect((await say(office, hers, '届かない')).status).toBe(409);
  });

  it('lets a facility and a family talk only where enabled, unseen by head office', async () => {
    const nurse = await nurseOf('east');
    expect((await nurse.send(chat.openFamilyThread, { contract_id: stay.id })).status).toBe(409);
    await setCanChat(1);
    const id = await open(nurse, chat.openFamilyThread, { contract_id: stay.id });
    await say(nurse, id, '羽織るものをお持ちください', 'key');
    await expectShutOut(office, id);
    expect([await listed(office), await unread(son)]).toEqual([[], 1]);

    await setCanChat(0);
    expect([(await say(son, id, '返信')).status, (await say(nurse, id, '続き')).status]).toEqual([409, 409]);
    expect((await say(nurse, id, '羽織るものをお持ちください', 'key')).status).toBe(200);
    expect(await bodies(son, id)).toEqual(['羽織るものをお持ちください']);
  });

  it('shows a nurse her wards and their users, and follows a user who moves', async () => {
    const [east, west, manager] = [
      await nurseOf('east'),
      await nurseOf('west'),
      await company.signIn(Role.CustomerSu),
    ];
    const ids = [];
    for (const about of [
      { customer_id: company.facility.id },
      { ward_id: company.facility.east },
      { contract_id: stay.id },
    ]) {
      ids.unshift(await open(office, chat.openFacilityThread, about));
      await say(office, ids[0], '連絡です');
    }
    const [user, ward, whole] = ids;
    expect([await listed(manager), await listed(east), await listed(west)]).toEqual([ids, [user, ward], []]);
    await expectShutOut(east, whole);
    for (const about of [{}, { ward_id: company.facility.west }])
      expect((await east.send(chat.openFacilityThread, about)).status).toBe(422);

    await company.insert('placements', {
      contract_id: stay.id,
      start_on: '2026-11-05',
      ward_id: company.facility.west,
    });
    await expectShutOut(east, user);
    expect([await unread(east), await unread(west), await listed(west)]).toEqual([1, 1, [user]]);
  });

  it("gives neither contractor the old one's threads after a change, and leaves them to staff to read", async () => {
    await setCanChat(1);
    const nurse = await nurseOf('east');
    const threads = [
      [office, await withOffice(son)],
      [nurse, await open(nurse, chat.openFamilyThread, { contract_id: stay.id })],
    ];
    for (const [, id] of threads) await say(son, id, '口座の相談');
    const heir = await addPerson('佐藤 次郎');
    await office.call(changeContractor, {
      id: stay.id,
      version: 1,
      relationship: 3,
      contractor_user_id: heir.id,
      reason: '交代',
    });

    const successor = await familyOf(heir);
    for (const [staff, id] of threads) {
      for (const family of [son, successor]) await expectShutOut(family, id);
      expect([await bodies(staff, id), (await say(staff, id, '返信')).status]).toEqual([['口座の相談'], 409]);
    }
    expect(await bodies(successor, await withOffice(successor))).toEqual([]);
    expect(await son.data(chat.getOwnThreads)).toMatchObject([
      { id: null, with: 'office', contract_id: null },
    ]);
  });

  it('keeps the threads of both records through a merge', async () => {
    const twin = await addPerson('佐藤 一郎');
    const ids = [];
    for (const person_id of [stay.contractor_user_id, twin.id]) {
      ids.unshift(await open(office, chat.openFamilyThread, { person_id }));
      await say(office, ids[0], 'ご連絡');
    }
    await expectShutOut(son, ids[0]);
    const pair = { from_id: twin.id, to_id: stay.contractor_user_id };
    const login = server.db.selectFrom('accounts').select('login').where('person_id', '=', pair.to_id);
    await server.db.updateTable('people').set({ mobile: login }).where('id', '=', pair.to_id).execute();
    const { fingerprint } = await office.data(previewMerge, pair);
    await office.call(mergePeople, { ...pair, fingerprint, reason: '本人に確認' });
    expect((await son.data(chat.getOwnThreads)).map(({ id }) => id)).toEqual([...ids, null]);
    expect(await unread(son)).toBe(2);
  });

  it('says why a user who is not the contractor cannot be written to', async () => {
    const id = await open(office, chat.openFamilyThread, { person_id: stay.user_id, contract_id: stay.id });
    expect((await office.data(chat.getThread, { id })).closed).toContain('契約者ではなく');
    const stranger = { person_id: (await addPerson('他人')).id, contract_id: stay.id };
    expect((await office.send(chat.openFamilyThread, stranger)).status).toBe(404);
  });

  it('sends events to those who see the thread and nobody else', async () => {
    await setCanChat(1);
    const clients = {
      ...{ office, son, sister: await invite('高橋 恵子'), clerk: books.admin },
      ...{
        east: await nurseOf('east'),
        west: await nurseOf('west'),
        manager: await company.signIn(Role.CustomerSu),
      },
      elsewhere: await company.signIn(Role.CustomerSu, { customer_id: (await company.addFacility()).id }),
    };
    const hearers = async (client, id) =>
      (
        await hearersOf({ db: server.db, companyId: company.id }, 'chat', clients, () =>
          say(client, id, '連絡'),
        )
      ).join();
    const facility = (about) => open(office, chat.openFacilityThread, about);
    expect(await hearers(son, await withOffice(son))).toBe('office,son');
    expect(
      await hearers(son, await open(son, chat.openOwnThread, { with: 'facility', contract_id: stay.id })),
    ).toBe('son,east,manager');
    expect(await hearers(office, await facility({ contract_id: stay.id }))).toBe('office,east,manager');
    expect(await hearers(office, await facility({ ward_id: company.facility.west }))).toBe(
      'office,west,manager',
    );
    expect(await hearers(office, await facility({ customer_id: company.facility.id }))).toBe(
      'office,manager',
    );
  });
});

describe('the SMS for an unread reply', () => {
  async function smsAt(time) {
    server.setClock(time);
    await Promise.all([remind(), remind()]);
    return server.db.selectFrom('outbox').selectAll().where('recipient', '=', sonAccount.login).execute();
  }

  it('goes once, names no facility, and goes again only after the family has read', async () => {
    await setCanChat(1);
    const nurse = await nurseOf('east');
    const id = await withOffice(son);
    await say(office, id, '一通目');
    await say(office, id, '二通目');
    await say(nurse, await open(nurse, chat.openFamilyThread, { contract_id: stay.id }), '病棟から');
    expect(await smsAt('2026-11-05 10:09')).toEqual([]);
    expect(await smsAt('2026-11-05 10:10')).toMatchObject([
      {
        body: '【テスト運営株式会社】メッセージが届いています。マイページでご確認ください。\nhttps://hiyori.example.test/users/chat',
        send_until: new Date('2026-11-12T10:10+09:00'),
      },
    ]);
    await say(office, id, '三通目');
    expect(await smsAt('2026-11-05 10:21')).toHaveLength(1);
    await son.call(chat.markRead, { id, number: 3 });
    await say(office, id, '四通目');
    expect(await smsAt('2026-11-05 10:31')).toHaveLength(2);
  });

  it.each([
    ['is still unread', 1, () => null],
    ['has been read', 0, (id) => son.call(chat.markRead, { id, number: 1 })],
    [
      'is to someone who has died',
      0,
      () =>
        server.db
          .updateTable('people')
          .set({ died_on: '2026-11-05' })
          .where('id', '=', stay.contractor_user_id)
          .execute(),
    ],
    [
      'is to a former contractor',
      0,
      () =>
        server.db
          .updateTable('contracts')
          .set({ contractor_user_id: stay.user_id })
          .where('id', '=', stay.id)
          .execute(),
    ],
  ])('waits out the night, and for a reply that %s sends %i', async (_, count, meanwhile) => {
    server.setClock('2026-11-05 19:55');
    await son.call(logIn, sonAccount.credentials);
    const id = await withOffice(son);
    expect((await say(await company.signIn(Role.Syscon), id, '夜の返信')).status).toBe(200);
    expect(await smsAt('2026-11-05 20:05')).toEqual([]);
    await meanwhile(id);
    expect(await smsAt('2026-11-06 08:59')).toEqual([]);
    expect(await smsAt('2026-11-06 09:00')).toHaveLength(count);
  });
});
