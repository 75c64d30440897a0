import { describe, expect, it } from 'vitest';
import { makeChange } from '@shared/api/stays/changes';
import { getContract } from '@shared/api/stays/contracts';
import { recordDeath } from '@shared/api/stays/deaths';
import * as api from '@shared/api/stays/distributions';
import { acceptRequest, declineRequest } from '@shared/api/families/requests';
import { Role } from '@shared/enums/roles';
import { hasPoppler, pagesOf } from '@server/testing/pdf-text';
import { useTestServer } from '@server/testing/test-server';
import { openWard } from '@server/testing/test-ward';

const server = useTestServer();
const DAY = '2026-10-20';

const entry = (stay, menu_id, quantity, more) => ({ contract_id: stay.id, menu_id, quantity, ...more });
const save = async (client, entries, more) =>
  (await client.data(api.saveSheet, { date: DAY, entries, ...more })).outcomes;
async function cellOf(client, stay, menuId, date = DAY) {
  const { rows } = await client.data(api.getSheet, { date });
  return rows
    .find(({ contract_id }) => contract_id === stay.id)
    .cells.find(({ menu_id }) => menu_id === menuId);
}

describe("a ward's day", () => {
  it('starts from the contracts, in the order of the rooms, and calls for nothing while a user is away', async () => {
    const { nurse, menus, sizes, sato, suzuki } = await openWard(server);
    await nurse.call(makeChange, { id: suzuki.id, change: { kind: 'absence', departed_on: '2026-10-19' } });

    const { rows } = await nurse.data(api.getSheet);
    expect(rows.map(({ room, user_name, remark }) => [room, user_name, remark])).toEqual([
      ['9', '鈴木 ミツ', '外泊'],
      ['10', '佐藤 花子', null],
    ]);
    expect(
      rows.map(({ cells }) => cells.map(({ menu_id, planned, spec_id }) => [menu_id, planned, spec_id])),
    ).toEqual([
      [
        [menus.B, 0, null],
        [menus.S, 0, null],
      ],
      [
        [menus.A, 1, sizes.M],
        [menus.L, 0, null],
        [menus.S, 0, null],
        [menus.W, 1, null],
      ],
    ]);
    expect((await nurse.data(api.getSheet, { date: '2026-10-09' })).rows).toEqual([]);
    expect(await cellOf(nurse, sato, menus.A)).toMatchObject({ quantity: 0, stamp: null });
  });

  it('calls for nothing after a death, in the sheet and the totals', async () => {
    const { books, nurse, menus, sato } = await openWard(server);
    const admin = await books.company.signIn(Role.CompanySu);
    await admin.call(recordDeath, { id: sato.user_id, version: 1, died_on: '2026-10-19' });

    expect(await cellOf(nurse, sato, menus.A, '2026-10-19')).toMatchObject({ planned: 1 });
    expect((await nurse.data(api.getSheet)).rows.map(({ remark }) => remark)).toEqual([null]);
    const { overall } = await nurse.data(api.getTotals, { from: '2026-10-19', to: DAY });
    expect(overall.find(({ menu_name }) => menu_name === 'Aプラン')).toMatchObject({
      planned: 1,
      remaining: 1,
    });
  });

  it('bills what is sold by the piece, as last corrected, and nothing else', async () => {
    const { books, nurse, menus, sato } = await openWard(server);
    await save(nurse, [entry(sato, menus.A, 3), entry(sato, menus.S, 5)]);
    const { stamp } = await cellOf(nurse, sato, menus.S);
    expect(await save(nurse, [entry(sato, menus.S, 2, { stamp })])).toEqual(['saved']);

    const history = await nurse.data(api.distributions.page, { user_id: sato.user_id });
    expect(history.map((row) => [row.menu_name, row.quantity, row.amount, row.ward_name])).toEqual([
      ['室内履き', 2, 2640, '東病棟'],
      ['Aプラン', 3, null, '東病棟'],
    ]);
    expect(await nurse.data(api.distributions.page, { user_id: sato.user_id, charged: true })).toHaveLength(
      1,
    );
    expect(await nurse.data(api.distributions.page, { user_id: sato.user_id, q: 'ａプラン' })).toHaveLength(
      1,
    );
    expect((await nurse.data(getContract, { id: sato.id })).distributions).toMatchObject([{ quantity: 2 }]);

    const invoices = await books.close('2026-10');
    expect(invoices.find(({ contract_no }) => contract_no === sato.contract_no).total).toBe(
      22 * (550 + 130) + 3300 + 2640,
    );
    await books.expectSound();
  });

  it('records a double tap and a retry once', async () => {
    const { nurse, menus, sato } = await openWard(server);
    const input = { date: DAY, entries: [entry(sato, menus.S, 1)] };
    const tap = () => nurse.call(api.saveSheet, input, { 'idempotency-key': 'one-tap' });
    expect(await Promise.all([tap(), tap()])).toEqual(Array(2).fill({ data: { outcomes: ['saved'] } }));
    expect(await save(nurse, input.entries)).toEqual(['clashed']);
    expect(await cellOf(nurse, sato, menus.S)).toMatchObject({ quantity: 1 });
  });

  it("knows a save whose answer was lost from a colleague's", async () => {
    const { nurse, menus, sato } = await openWard(server);
    await save(nurse, [entry(sato, menus.S, 1)]);
    const after = (quantity) => [entry(sato, menus.S, 2, { unanswered: [`${quantity}:`] })];
    expect(await save(nurse, after(3))).toEqual(['clashed']);
    expect(await save(nurse, after(1))).toEqual(['saved']);
    expect(await cellOf(nurse, sato, menus.S)).toMatchObject({ quantity: 2 });
  });

  it('keeps the entries of two nurses who save at once, and tells the loser of a cell that both changed', async () => {
    const { nurse, signInNurse, menus, sato, suzuki } = await openWard(server);
    const other = await signInNurse();
    const [first, second] = await Promise.all([
      save(nurse, [entry(sato, menus.S, 1), entry(sato, menus.A, 1), entry(suzuki, menus.S, 4)]),
      save(other, [entry(sato, menus.S, 2), entry(suzuki, menus.B, 1), entry(sato, menus.W, 1)]),
    ]);
    expect([first[0], second[0]].sort()).toEqual(['clashed', 'saved']);
    const { rows } = await nurse.data(api.getSheet);
    expect(rows.map(({ cells }) => cells.map(({ quantity }) => quantity))).toEqual([
      [1, 4],
      [1, 0, first[0] === 'saved' ? 1 : 2, 1],
    ]);
  });

  it('clears a cell, and leaves alone what a file brought', async () => {
    const { books, nurse, menus, sato } = await openWard(server);
    await books.company.insert('distributions', {
      ...entry(sato, menus.S, 2),
      distributed_on: DAY,
      distribution_no: 'D1',
    });
    await save(nurse, [entry(sato, menus.S, 1)]);
    await save(nurse, [entry(sato, menus.S, 0, { stamp: (await cellOf(nurse, sato, menus.S)).stamp })]);
    expect(await cellOf(nurse, sato, menus.S)).toMatchObject({ quantity: 0, fixed: 2, stamp: null });
  });

  it('refuses a bad entry at its place, and saves none of the others', async () => {
    const { nurse, menus, sizes, sato, suzuki } = await openWard(server);
    const refusal = async (bad, date = DAY) =>
      (await nurse.send(api.saveSheet, { date, entries: [entry(sato, menus.S, 1), bad] })).body.errors;
    expect(await refusal(entry(suzuki, menus.W, 1))).toEqual({ 'entries.1': ['この日の契約にない品物です'] });
    expect(await refusal(entry(suzuki, menus.S, 1, { spec_id: sizes.M }))).toEqual({
      'entries.1': ['このメニューにはない規格です'],
    });
    expect(await refusal(entry(suzuki, menus.S, 1), '2026-10-11')).toEqual({
      'entries.1': [expect.stringContaining('利用期間')],
    });
    expect(await refusal(entry(suzuki, menus.S, 1000))).toHaveProperty(['entries.1.quantity']);
    expect(await refusal(entry(sato, menus.S, 2))).toHaveProperty('entries');
    expect(await refusal(entry(suzuki, menus.S, 1), '2026-10-21')).toHaveProperty('date');
    expect(await nurse.data(api.distributions.page)).toEqual([]);
  });

  it('lets a discharge be dated before free goods, but not before charged ones', async () => {
    const { nurse, menus, sato, suzuki } = await openWard(server);
    await save(nurse, [entry(sato, menus.A, 1), entry(suzuki, menus.S, 1)]);
    const discharge = async ({ id }) =>
      (await nurse.send(makeChange, { id, change: { kind: 'end', end_on: '2026-10-19', end_reason: 1 } }))
        .status;
    expect([await discharge(sato), await discharge(suzuki)]).toEqual([200, 422]);
  });
});

it('turns a charged entry into a request at midnight after the confirmation day', async () => {
  const { books, signInNurse, menus, sato, suzuki } = await openWard(server, { threshold_day: 3 });
  server.setClock('2026-11-03 23:59');
  let nurse = await signInNurse();
  expect(await save(nurse, [entry(suzuki, menus.S, 1)])).toEqual(['saved']);

  server.setClock('2026-11-04 00:00');
  const entries = [entry(sato, menus.A, 1), entry(sato, menus.S, 3)];
  expect((await nurse.send(api.saveSheet, { date: DAY, entries })).body.errors).toHaveProperty('reason');
  expect(await save(nurse, entries, { reason: '記入漏れ' })).toEqual(['saved', 'requested']);
  for (const quantity of [2, 2])
    expect(await save(nurse, [entry(sato, menus.S, quantity)], { reason: '数え直し' })).toEqual([
      'requested',
    ]);
  expect(await cellOf(nurse, sato, menus.S)).toMatchObject({ quantity: 0, requested: 2 });

  await books.close('2026-10');
  const { requests } = await books.admin.data(getContract, { id: sato.id });
  expect(requests.map(({ status }) => status)).toEqual(['pending', 'withdrawn']);
  await books.admin.call(acceptRequest, { id: requests[0].id, reason: '確認済み' });
  nurse = await signInNurse();
  expect(await cellOf(nurse, sato, menus.S)).toMatchObject({ quantity: 2, requested: null });
  const invoices = await books.close('2026-11');
  expect(invoices.find(({ contract_no }) => contract_no === sato.contract_no).total).toBe(
    30 * (550 + 130) + 3300 + 2640,
  );
});

it('marks a late entry that was declined, until another is made', async () => {
  const { books, signInNurse, menus, sato } = await openWard(server, { threshold_day: 3 });
  await books.moveTo('2026-11-04');
  const nurse = await signInNurse();
  await save(nurse, [entry(sato, menus.S, 2)], { reason: '入力漏れ' });
  const [{ id }] = (await books.admin.data(getContract, { id: sato.id })).requests;
  await books.admin.call(declineRequest, { id, reason: '請求済みです' });
  expect(await cellOf(nurse, sato, menus.S)).toMatchObject({ quantity: 0, requested: null, declined: 2 });
  await save(nurse, [entry(sato, menus.S, 1)], { reason: '1足でした' });
  expect(await cellOf(nurse, sato, menus.S)).toMatchObject({ requested: 1, declined: null });
});

it('totals by ward, item and size, for the screen, the CSV and the picking list', async () => {
  const { books, nurse, facility, menus, sizes, sato, tanaka } = await openWard(server);
  await save(nurse, [entry(sato, menus.A, 2, { spec_id: sizes.L }), entry(sato, menus.S, 1)]);
  const office = await books.company.signIn(Role.CompanyGu);
  const change = { kind: 'move', start_on: '2026-10-22', ward_id: facility.east };
  await office.call(makeChange, { id: tanaka.id, change });

  const input = { customer_id: facility.id, from: DAY, to: '2026-10-22' };
  const { by_ward, overall } = await office.data(api.getTotals, input);
  const lines = (totals) =>
    totals.map((each) => [each.menu_name, each.spec_name, each.planned, each.handed, each.remaining]);
  expect(by_ward.map(({ ward_name, totals }) => [ward_name, lines(totals)])).toEqual([
    [
      '東病棟',
      [
        ['Aプラン', null, 1, 0, 1],
        ['Aプラン', 'M', 3, 0, 2],
        ['Aプラン', 'L', 0, 2, 0],
        ['Bプラン', null, 3, 0, 3],
        ['室内履き', null, 0, 1, 0],
        ['飲料水', null, 3, 0, 3],
      ],
    ],
    ['西病棟', [['Aプラン', null, 2, 0, 2]]],
  ]);
  expect(lines(overall)[0]).toEqual(['Aプラン', null, 3, 0, 3]);
  expect(String(await office.call(api.exportTotals, input))).toContain('東病棟,Aプラン,M,,3,0,2');
  if (hasPoppler)
    expect(pagesOf(await office.call(api.getPickingList, input))[0]).toMatch(/合計[^]*AプランM302[^]*西病棟/);
  expect((await office.send(api.getTotals, { ...input, to: '2026-10-01' })).body.errors).toHaveProperty('to');
});

it('shows a nurse nothing of a ward that is not hers', async () => {
  const { books, nurse, facility, menus, sato, tanaka } = await openWard(server);
  await save(await books.company.signIn(Role.CustomerSu), [entry(tanaka, menus.S, 7)]);
  // Hers today, but on the other ward until yesterday.
  await books.company.insert('placements', {
    contract_id: sato.id,
    start_on: '2026-10-19',
    ward_id: facility.west,
  });
  await books.company.insert('placements', { contract_id: sato.id, start_on: DAY, ward_id: facility.east });

  const west = { ward_id: facility.west };
  for (const [endpoint, input] of [
    [api.getSheet, west],
    [api.getTotals, west],
    [api.exportTotals, west],
    [api.getPickingList, west],
    [api.getRecipient, { id: tanaka.user_id }],
    [api.saveSheet, { date: DAY, entries: [entry(tanaka, menus.S, 1)] }],
  ])
    expect((await nurse.send(endpoint, input)).status, endpoint.name).toBe(404);
  for (const endpoint of [
    api.getSheet,
    api.getTotals,
    api.exportTotals,
    api.distributions.page,
    api.distributions.csv,
  ]) {
    const body = await nurse.call(endpoint, { from: '2026-10-01', to: DAY });
    expect(Buffer.isBuffer(body) ? String(body) : JSON.stringify(body), endpoint.name).not.toMatch(
      /田中|西病棟/,
    );
  }
  expect((await nurse.data(api.getSheet, { unplaced: true })).rows).toEqual([]);
});
