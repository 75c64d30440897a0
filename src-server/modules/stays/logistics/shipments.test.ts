import { expect, it } from 'vitest';
import { makeChange } from '@shared/api/stays/changes';
import { getContract } from '@shared/api/stays/contracts';
import { distributions, getSheet, saveSheet } from '@shared/api/stays/distributions';
import { acceptRequest } from '@shared/api/families/requests';
import * as api from '@shared/api/stays/shipments';
import { Role } from '@shared/enums/roles';
import { hasPoppler, pagesOf } from '@server/testing/pdf-text';
import { useTestServer } from '@server/testing/test-server';
import { openWard } from '@server/testing/test-ward';

const server = useTestServer();
const DAY = '2026-10-20';
const SENT = { shipped_on: DAY, carrier: 'yamato', tracking_no: '４０００－１２３４ 5674' };

/** 佐藤 has two pairs of slippers and three gowns on order. */
async function openOrder(options) {
  const ward = await openWard(server, options);
  const { books, nurse, menus, sizes, sato } = ward;
  const items = [
    { menu_id: menus.S, quantity: 2 },
    { menu_id: menus.A, spec_id: sizes.L, quantity: 3 },
  ];
  const { id } = await nurse.data(api.orderGoods, {
    contract_id: sato.id,
    items,
    wanted_on: '2026-10-22',
    note: '至急',
  });
  return { ...ward, id, ship: () => books.admin.call(api.shipGoods, { id, ...SENT }) };
}
const handed = async (client) =>
  (await client.data(distributions.page)).map(({ menu_name, quantity, shipment_no }) => [
    menu_name,
    quantity,
    shipment_no,
  ]);
const statusOf = async (client, endpoint, input) => (await client.send(endpoint, input)).status;

it('is ordered, shipped and received, and bills what is sold by the piece once', async () => {
  const { books, nurse, signInNurse, sato, menus, id, ship } = await openOrder();
  const family = await books.company.signIn(Role.Contractor, { person_id: sato.user_id });
  const seen = async () => (await family.data(api.getOwnShipments, { id: sato.id })).shipments[0];
  expect(await seen()).toMatchObject({ status: 'ordered', shipment_no: 'S000001' });
  expect(await statusOf(nurse, api.receiveGoods, { id, received_on: DAY })).toBe(409);

  await ship();
  expect(await seen()).toMatchObject({ status: 'shipped', carrier: 'yamato', tracking_no: '400012345674' });
  expect(await seen()).not.toHaveProperty('note');
  expect(await handed(nurse)).toEqual([]);

  const receipts = [nurse, nurse, await signInNurse()].map((each) =>
    statusOf(each, api.receiveGoods, { id, received_on: DAY }),
  );
  expect((await Promise.all(receipts)).sort()).toEqual([200, 409, 409]);
  expect(await seen()).toMatchObject({ status: 'received', received_on: DAY });
  expect(await handed(nurse)).toEqual([['室内履き', 2, 'S000001']]);
  expect((await nurse.data(getSheet)).rows[1].cells.find(({ menu_id }) => menu_id === menus.S)).toMatchObject(
    { quantity: 2, received: 2, fixed: 0 },
  );

  const { shipment_item_id } = await server.db
    .selectFrom('distributions')
    .selectAll()
    .where('contract_id', '=', sato.id)
    .executeTakeFirstOrThrow();
  const again = {
    kind: 'receive_item',
    shipment_item_id,
    menu_id: menus.S,
    quantity: 2,
    distributed_on: DAY,
  };
  expect(await statusOf(nurse, makeChange, { id: sato.id, change: again })).toBe(409);
  expect((await books.close('2026-10'))[0].total).toBe(22 * (550 + 130) + 3300 + 2640);
});

it("counts received goods in the day's figure, so that entering them again adds nothing", async () => {
  const { nurse, sato, menus, id, ship } = await openOrder();
  await ship();
  await nurse.call(api.receiveGoods, { id, received_on: DAY });
  const save = (quantity, stamp) =>
    nurse.send(saveSheet, {
      date: DAY,
      entries: [{ contract_id: sato.id, menu_id: menus.S, quantity, stamp }],
    });
  expect((await save(2, null)).body.data.outcomes).toEqual(['clashed']);
  const { stamp } = (await nurse.data(getSheet)).rows[1].cells.find(({ menu_id }) => menu_id === menus.S);
  expect((await save(1, stamp)).status).toBe(422);
  await save(2, stamp);
  expect(await handed(nurse)).toEqual([['室内履き', 2, 'S000001']]);
  await save(3, stamp);
  expect((await handed(nurse)).map(([, quantity]) => quantity).sort()).toEqual([1, 2]);
});

it.each([
  ['same', [1, 2]],
  ['other', [2, 3]],
])('asks whether goods already on the sheet are the parcel, and takes "%s"', async (entered, quantities) => {
  const { books, nurse, sato, menus, id, ship } = await openOrder();
  await ship();
  await nurse.call(saveSheet, {
    date: DAY,
    entries: [{ contract_id: sato.id, menu_id: menus.S, quantity: 3 }],
  });
  const { body } = await nurse.send(api.receiveGoods, { id, received_on: DAY });
  expect(body.errors.entered[0]).toContain('10/20 室内履き 2');
  await nurse.call(api.receiveGoods, { id, received_on: DAY, entered });
  expect((await handed(nurse)).map(([, quantity]) => quantity).sort()).toEqual(quantities);

  await books.admin.call(api.undoReceipt, { id, reason: '別の方の荷物でした' });
  expect(await handed(nurse)).toEqual([['室内履き', 3, null]]);
});

it.each([false, true])(
  'leaves the sheet as it was when a late receipt is undone (accepted: %s)',
  async (accepted) => {
    const { books, signInNurse, sato, menus, id, ship } = await openOrder({ threshold_day: 3 });
    await ship();
    const entries = [{ contract_id: sato.id, menu_id: menus.S, quantity: 2 }];
    await books.admin.call(saveSheet, { date: DAY, entries });
    await books.moveTo('2026-11-04');
    const nurse = await signInNurse();
    const waiting = async () =>
      (await books.admin.data(getContract, { id: sato.id })).requests.filter(
        ({ status }) => status === 'pending',
      );

    await nurse.call(api.receiveGoods, { id, received_on: DAY, entered: 'same', reason: '入力漏れ' });
    expect(await waiting()).toHaveLength(2);
    for (const request of accepted ? await waiting() : [])
      await books.admin.call(acceptRequest, { id: request.id, reason: '確認済み' });
    await books.admin.call(api.undoReceipt, { id, reason: '別の方の荷物でした' });
    expect([await waiting(), await handed(nurse)]).toEqual([[], [['室内履き', 2, null]]]);
  },
);

it('takes the charge back with a receipt, and records it once when the goods are received again', async () => {
  const { books, nurse, id, ship } = await openOrder();
  await ship();
  await nurse.call(api.receiveGoods, { id, received_on: DAY });
  expect(await statusOf(books.admin, api.cancelOrder, { id, reason: '返品' })).toBe(409);
  await books.admin.call(api.undoReceipt, { id, reason: '別の方の荷物でした' });
  expect(await handed(nurse)).toEqual([]);
  await nurse.call(api.receiveGoods, { id, received_on: DAY });
  expect(await handed(nurse)).toHaveLength(1);
});

it('asks head office for the charge of a late receipt', async () => {
  const { books, signInNurse, sato, id, ship } = await openOrder({ threshold_day: 3 });
  await ship();
  await books.moveTo('2026-11-04');
  const nurse = await signInNurse();
  const late = { id, received_on: '2026-10-21', reason: '入力漏れ' };
  const requests = async () => (await books.admin.data(getContract, { id: sato.id })).requests;

  expect((await nurse.send(api.receiveGoods, { ...late, reason: null })).body.errors).toHaveProperty(
    'reason',
  );
  expect(await nurse.data(api.receiveGoods, late)).toEqual({ requested: true });
  await books.admin.call(api.undoReceipt, { id, reason: '日付の誤り' });
  await nurse.call(api.receiveGoods, { ...late, received_on: '2026-10-22' });
  expect((await requests()).map(({ status }) => status)).toEqual(['pending', 'declined']);
  expect(await handed(nurse)).toEqual([]);

  await books.admin.call(acceptRequest, { id: (await requests())[0].id, reason: '確認済み' });
  expect(await handed(nurse)).toEqual([['室内履き', 2, 'S000001']]);
});

it('receives goods that were retired on the way, but not after the stay', async () => {
  const { books, signInNurse, sato, menus, id, ship } = await openOrder();
  await ship();
  await server.db.updateTable('menus').set({ retired: true }).where('id', '=', menus.S).execute();
  await books.endStay(sato, '2026-10-21');
  await books.moveTo('2026-10-23');
  const nurse = await signInNurse();
  expect(await nurse.data(api.shipments.page, { overdue: true })).toMatchObject([
    { overdue: true, stay_over: true },
  ]);
  expect((await nurse.send(api.receiveGoods, { id, received_on: '2026-10-23' })).body.errors).toEqual({
    received_on: [expect.stringContaining('利用期間')],
  });
  await nurse.call(api.receiveGoods, { id, received_on: '2026-10-21' });
  expect(await handed(nurse)).toHaveLength(1);
});

it('says that goods shipped after the stay can only be cancelled', async () => {
  const { books, signInNurse, sato, id, ship } = await openOrder();
  await ship();
  await books.endStay(sato, '2026-10-19');
  const { status, body } = await (await signInNurse()).send(api.receiveGoods, { id, received_on: DAY });
  expect([status, body.message]).toEqual([409, expect.stringContaining('取消は、本社が')]);
});

it('lets a facility cancel until it is shipped, and head office until it is received', async () => {
  const { books, nurse, suzuki, menus, id, ship } = await openOrder();
  const other = await nurse.data(api.orderGoods, {
    contract_id: suzuki.id,
    items: [{ menu_id: menus.S, quantity: 1 }],
  });
  await nurse.call(api.cancelOrder, { id: other.id, reason: '持参' });
  expect(await statusOf(books.admin, api.shipGoods, { id: other.id, ...SENT })).toBe(409);

  await ship();
  const ids = async (filter) => (await books.admin.data(api.shipments.page, filter)).map((row) => row.id);
  for (const filter of [
    { open: true },
    { status: 'shipped' },
    { q: '4000-1234-5674' },
    { q: 's000001' },
    { q: '花子' },
  ])
    expect(await ids(filter), JSON.stringify(filter)).toEqual([id]);
  expect(await statusOf(nurse, api.cancelOrder, { id, reason: '不要' })).toBe(403);
  await books.admin.call(api.cancelOrder, { id, reason: '不要' });
  expect(await statusOf(nurse, api.receiveGoods, { id, received_on: DAY })).toBe(409);
  expect([await ids({ open: true }), await handed(nurse)]).toEqual([[], []]);
});

it('refuses bad input at its field', async () => {
  const { books, nurse, suzuki, menus, sizes, id } = await openOrder();
  const fields = async (client, endpoint, input) =>
    Object.keys((await client.send(endpoint, input)).body.errors ?? {});
  const pair = { menu_id: menus.S, quantity: 1 };
  const order = (input) => fields(nurse, api.orderGoods, { contract_id: suzuki.id, items: [pair], ...input });
  expect(await order({ items: [] })).toEqual(['items']);
  expect(await order({ items: [pair, pair] })).toEqual(['items.1.menu_id']);
  expect(await order({ items: [{ menu_id: menus.W, quantity: 1 }] })).toEqual(['items.0.menu_id']);
  expect(await order({ items: [{ ...pair, spec_id: sizes.M }] })).toEqual(['items.0.spec_id']);
  expect(await order({ items: [{ menu_id: menus.A, quantity: 1 }] })).toEqual(['items.0.spec_id']);
  expect(await order({ wanted_on: '2026-10-19' })).toEqual(['wanted_on']);
  for (const bad of [
    { tracking_no: '' },
    { tracking_no: '<b>1</b>' },
    { shipped_on: '2026-10-21' },
    { shipped_on: '2026-10-19' },
  ])
    expect(await fields(books.admin, api.shipGoods, { id, ...SENT, ...bad })).toEqual(Object.keys(bad));
  await books.endStay(suzuki, '2026-10-19');
  expect(await statusOf(nurse, api.orderGoods, { contract_id: suzuki.id, items: [pair] })).toBe(409);
});

it.runIf(hasPoppler)('prints a delivery note', async () => {
  const { nurse, id, ship } = await openOrder();
  await ship();
  const [page] = pagesOf(await nurse.call(api.getDeliveryNote, { id }));
  for (const text of [
    'さくら中央病院御中',
    '東病棟10',
    '佐藤花子様',
    '400012345674',
    '室内履き2別途ご請求',
    'AプランL3ご利用料金に含む',
  ])
    expect(page).toContain(text);
});

it('shows a nurse no order of a ward that is not hers', async () => {
  const { books, nurse, tanaka, menus, id: own } = await openOrder();
  const order = { contract_id: tanaka.id, items: [{ menu_id: menus.S, quantity: 1 }] };
  const { id } = await books.admin.data(api.orderGoods, order);
  await books.admin.call(api.shipGoods, { id, ...SENT });

  expect(await nurse.data(api.shipments.page)).toMatchObject([{ id: own }]);
  expect(String(await nurse.call(api.shipments.csv))).not.toContain('田中');
  for (const filter of [
    { q: '田中' },
    { q: SENT.tracking_no },
    { user_id: tanaka.user_id },
    { shipment_id: id },
  ])
    expect(await nurse.data(api.shipments.page, filter)).toEqual([]);
  for (const endpoint of [api.orderGoods, api.receiveGoods, api.cancelOrder, api.getDeliveryNote])
    expect(
      await statusOf(nurse, endpoint, { ...order, id, received_on: DAY, reason: '理由' }),
      endpoint.name,
    ).toBe(404);
});
