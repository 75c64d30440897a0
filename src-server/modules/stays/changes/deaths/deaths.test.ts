import { beforeEach, expect, it } from 'vitest';
import { makeChange } from '@shared/api/stays/changes';
import { mergePeople, previewMerge } from '@shared/api/stays/collation';
import { changeContractor, createContract } from '@shared/api/stays/contracts';
import { previewDeath, recordDeath, withdrawDeath } from '@shared/api/stays/deaths';
import { getHolds } from '@shared/api/people/holds';
import { importFiles } from '@shared/api/imports/imports';
import { EndReason, ProcessStatus } from '@shared/enums/contracts';
import { Role } from '@shared/enums/roles';
import { csv } from '@server/testing/importing';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';

const server = useTestServer();
const row = (table, id) =>
  server.db.selectFrom(table).selectAll().where('id', '=', id).executeTakeFirstOrThrow();
let books, home, ward, id;

/** One person, in a care home until 11/30 and in hospital since 10/20. */
beforeEach(async () => {
  books = await openBooks(server);
  await books.moveTo('2026-10-30');
  const elsewhere = await books.company.addFacility();
  home = await books.addStay(
    { A: ['2026-10-01', '2026-11-30'] },
    { customer_id: elsewhere.id, end_reason: EndReason.discharge },
  );
  id = home.user_id;
  ward = await books.addStay(
    { A: ['2026-10-20', '2026-10-26'], B: ['2026-10-27'] },
    { user_id: id, contractor_user_id: id },
  );
});

async function state() {
  const stays = await Promise.all([home, ward].map((stay) => row('contracts', stay.id)));
  const ends = stays.map((stay) =>
    stay.process_status === ProcessStatus.cancelled ? 'cancelled' : `${stay.end_on} ${stay.end_reason}`,
  );
  return [(await row('people', id)).died_on, ...ends];
}
const ALIVE = [null, '2026-11-30 1', 'null null'];
const deadOn = (date) => [date, `${date} 3`, `${date} 3`];
const record = async (died_on) =>
  books.admin.call(recordDeath, { id, version: (await row('people', id)).version, died_on });
const change = (client, stay, what) => client.send(makeChange, { id: stay.id, change: what, reason: '連絡' });
const endAsDeath = (end_on) => ({ kind: 'end', end_on, end_reason: EndReason.death });
const totals = async (month) => (await books.close(month)).map(({ total }) => total).sort((a, b) => a - b);

it('ends every stay that day, and moves the ends when it is corrected or withdrawn', async () => {
  const preview = await books.admin.data(previewDeath, { id, died_on: '2026-10-25' });
  expect(preview.map(({ effect }) => effect.months[0].after)).toEqual([25 * 550, 6 * 550]);
  for (const date of ['2026-10-25', '2026-10-28']) {
    await record(date);
    expect(await state()).toEqual(deadOn(date));
  }
  await record('2026-10-10');
  expect(await state()).toEqual(['2026-10-10', '2026-10-10 3', 'cancelled']);
  await books.admin.call(withdrawDeath, { id, version: (await row('people', id)).version, reason: '人違い' });
  expect(await state()).toEqual(ALIVE);
  expect(await totals('2026-10')).toEqual([7 * 550 + 5 * 385, 31 * 550]);
});

it('credits closed months, goods handed out afterwards included', async () => {
  await books.company.insert('distributions', {
    contract_id: ward.id,
    menu_id: books.company.menus.S,
    distributed_on: '2026-10-29',
    quantity: 1,
  });
  await books.close('2026-10');
  await record('2026-10-28');
  expect(await totals('2026-11')).toEqual([-3 * 385 - 1_320, -3 * 550]);
  await books.expectSound();
});

it("is entered by a ward's end as 死亡, which holds collection, and goes with its undo", async () => {
  const nurse = await books.company.signIn(Role.CustomerGu);
  const { body } = await change(nurse, ward, endAsDeath('2026-10-29'));
  expect(await state()).toEqual(deadOn('2026-10-29'));
  expect((await books.admin.data(getHolds, { id })).holds).toHaveLength(2);
  await change(nurse, ward, { kind: 'undo', entry_id: body.data.entry_id });
  expect(await state()).toEqual(ALIVE);

  await change(nurse, ward, endAsDeath('2026-10-29'));
  await change(nurse, ward, endAsDeath('2026-10-28'));
  expect(await state()).toEqual(deadOn('2026-10-28'));
  await change(nurse, ward, { kind: 'end', end_on: '2026-10-28', end_reason: EndReason.discharge });
  expect(await state()).toEqual([null, '2026-11-30 1', '2026-10-28 1']);
  expect((await change(nurse, ward, endAsDeath('2026-10-31'))).status).toBe(422);
});

it("is head office's to move once it has recorded it, and when it would call off another stay", async () => {
  const nurse = await books.company.signIn(Role.CustomerGu);
  const carer = await books.company.signIn(Role.CustomerGu, { customer_id: home.customer_id });
  expect((await change(carer, home, endAsDeath('2026-10-10'))).status).toBe(403);
  await record('2026-10-28');
  expect((await change(nurse, ward, endAsDeath('2026-10-29'))).status).toBe(403);
  expect((await change(books.admin, ward, { kind: 'cancel_end' })).status).toBe(422);
  expect(await state()).toEqual(deadOn('2026-10-28'));
});

it('bars a new contract and signing for one, by form or by file', async () => {
  await record('2026-10-28');
  const { facility, menus } = books.company;
  const other = await books.addStay({ A: ['2026-10-01'] }, { name: '森 一', kana: 'モリ' });
  const contract = {
    customer_id: (await books.company.addFacility()).id,
    start_on: '2026-10-29',
    plan_id: menus.A,
    payment_type: 4,
    relationship: 3,
  };
  const refusals = [
    await books.admin.send(createContract, { ...contract, user_id: id, contractor_user_id: other.user_id }),
    await books.admin.send(createContract, { ...contract, user_id: other.user_id, contractor_user_id: id }),
    await books.admin.send(changeContractor, {
      id: other.id,
      version: 1,
      relationship: 3,
      contractor_user_id: id,
      reason: '交代',
    }),
  ];
  const { code } = await row('customers', facility.id);
  for (const line of [
    `N1,${code},佐藤 花子,サトウ ハナコ,W,2026/10/1,U001,`,
    `N2,${code},林 一,ハヤシ,A,2026/10/1,,U001`,
  ]) {
    const head = '契約番号,施設コード,利用者氏名,利用者カナ,メニューコード,開始日,利用者コード,契約者コード';
    refusals.push(await books.admin.send(importFiles, { files: [csv('c.csv', head, line)] }));
  }
  expect(refusals.map(({ body }) => JSON.stringify(body.errors))).toEqual(
    Array(5).fill(expect.stringContaining('亡くな')),
  );
});

it('is recorded by an import, unless a stay that the file does not end runs on', async () => {
  const { code } = await row('customers', books.company.facility.id);
  const send = (line) =>
    books.admin.send(importFiles, {
      files: [
        csv('c.csv', '契約番号,施設コード,利用者氏名,利用者カナ,メニューコード,開始日,終了日,終了理由', line),
      ],
    });
  expect(
    (await send(`K002,${code},佐藤 花子,サトウ ハナコ,B,2026/10/27,2026/10/28,死亡`)).body.errors.files[0],
  ).toContain('K001');
  await send(`N1,${code},林 一,ハヤシ,A,2026/10/1,2026/10/9,ご逝去`);
  const people = server.db.selectFrom('people').select('died_on').where('company_id', '=', books.company.id);
  expect(await people.where('name', '=', '林 一').execute()).toEqual([{ died_on: '2026-10-09' }]);
});

it('reaches the stays of a record that is merged into it', async () => {
  const twin = await books.company.insert('people', {
    code: 'X',
    name: '佐藤 花子',
    name_key: '佐藤花子',
    kana_key: '',
    died_on: '2026-10-28',
  });
  const pair = { from_id: twin.id, to_id: id };
  const { fingerprint } = await books.admin.data(previewMerge, pair);
  await books.admin.call(mergePeople, { ...pair, fingerprint, take: [], reason: '同じ方' });
  expect(await state()).toEqual(deadOn('2026-10-28'));
});
