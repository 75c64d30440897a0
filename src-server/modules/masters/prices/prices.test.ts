import { describe, expect, it } from 'vitest';
import { menus } from '@shared/api/masters/catalog';
import { makeChange } from '@shared/api/stays/changes';
import {
  addCommissionRule,
  correctCommissionRule,
  getCommissionRules,
  withdrawCommissionRule,
} from '@shared/api/masters/commission';
import { getOffer } from '@shared/api/stays/contracts';
import { copyPriceList, customerMenus, customerServices, getMenusToOffer } from '@shared/api/masters/offers';
import { addPrice, correctPrice, getPrices, previewPrice, withdrawPrice } from '@shared/api/masters/prices';
import { ProcessStatus } from '@shared/enums/contracts';
import { unnamedInLog } from '@server/testing/log-words';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';

const server = useTestServer();
const at = (valid_from, unit_price) => ({ valid_from, unit_price, tax_category: 'standard' });
const fieldsOf = ({ body }) => Object.keys(body.errors ?? {});

async function office() {
  const books = await openBooks(server);
  const { company } = books;
  async function offer(code, customer_id = company.facility.id) {
    const [row] = await books.admin.data(customerMenus.page, {
      customer_id,
      menu_id: company.menus[code],
      with_retired: true,
    });
    return row;
  }
  const history = async ({ id }) => (await books.admin.data(getPrices, { id })).prices;
  return { books, company, offer, history };
}

describe('a price change', () => {
  it('says what it touches, and reaches the next close as exactly that adjustment', async () => {
    const { books, offer, history } = await office();
    await books.addStay({ A: ['2026-10-01', '2026-11-02'] });
    await books.addStay({ A: ['2026-10-01', '2026-10-20'] });
    await books.addStay({ B: ['2026-10-01', '2026-10-31'] });
    await books.addStay({ A: ['2026-10-01'] }, { process_status: ProcessStatus.received });
    await books.close('2026-10');
    const { id } = await offer('A');
    const price = at('2026-10-22', '６００');

    expect(await books.admin.data(previewPrice, { id, price })).toEqual({
      contracts: 1,
      months: [
        { month: '2026-10', closed: true, contracts: 1, difference: 10 * 50 },
        { month: '2026-11', closed: false, contracts: 1, difference: 2 * 50 },
      ],
    });
    expect(fieldsOf(await books.admin.send(addPrice, { id, ...price }))).toEqual(['reason']);
    await books.admin.call(addPrice, { id, ...price, reason: '改定の登録漏れ' });
    expect(await books.close('2026-11')).toMatchObject([{ total: 2 * 600 + 500 }]);

    const [wrong] = await history({ id });
    const { months } = await books.admin.data(previewPrice, { id, price_id: wrong.id });
    expect(months.map(({ difference }) => difference)).toEqual([-500, -100]);
    await books.admin.call(withdrawPrice, { ...wrong, reason: '別の法人の単価' });
    expect(await books.close('2026-12')).toMatchObject([{ total: -600 }]);
    await books.expectSound();
  });

  it('leaves a monthly charge at the price of its first day, and counts goods handed out', async () => {
    const { books, company, offer } = await office();
    const stay = await books.addStay({ A: ['2026-10-01', '2026-10-31'], L: ['2026-10-01', '2026-10-31'] });
    await company.insert('distributions', {
      contract_id: stay.id,
      menu_id: company.menus.S,
      distributed_on: '2026-10-15',
      quantity: 2,
    });
    const effect = async (code, price) =>
      (await books.admin.data(previewPrice, { id: (await offer(code)).id, price })).months;
    expect(await effect('L', at('2026-10-02', 4000))).toEqual([]);
    expect(await effect('L', at('2026-10-01', 4000))).toMatchObject([{ difference: 700 }]);
    expect(await effect('S', at('2026-10-15', 1300))).toMatchObject([{ difference: -40 }]);
  });

  it('never leaves a used date, or a menu, with no price', async () => {
    const { books, offer, history } = await office();
    const { admin } = books;
    await books.addStay({ A: ['2026-10-10'] }, { process_status: ProcessStatus.received });
    const { id } = await offer('A');
    const [first] = await history({ id });
    expect((await admin.send(withdrawPrice, first)).body.message).toContain('ただ1つの単価');
    expect((await admin.send(correctPrice, { ...first, valid_from: '2026-10-11' })).body.errors).toEqual({
      valid_from: ['2026/10/10 に利用があり（K001）、その日の単価がなくなります'],
    });
    await admin.call(correctPrice, { ...first, valid_from: '2026-10-10' });
    expect((await admin.send(correctPrice, { ...first, unit_price: 1 })).status).toBe(409);

    for (const date of ['2026-10-10', '2062-12-01'])
      expect(fieldsOf(await admin.send(addPrice, { id, ...at(date, 600) }))).toEqual(['valid_from']);
    await admin.call(addPrice, { id, ...at('2026-12-01', 600) });
    const log = server.db.selectFrom('audit_log').select(['before', 'after']).orderBy('id', 'desc');
    expect(await log.executeTakeFirst()).toMatchObject({
      before: { unit_price: 550 },
      after: { unit_price: 600 },
    });
    const prices = await history({ id });
    expect(prices).toMatchObject([
      { state: 'coming', valid_to: null },
      { state: 'current', valid_to: '2026-11-30' },
    ]);
    expect((await admin.send(withdrawPrice, prices[1])).body.message).toContain('2026/10/10 に利用があり');
  });
});

describe("a facility's menus", () => {
  it.each(['menu', 'service'])(
    'bill on when the %s is retired there, but are not taken up anew',
    async (which) => {
      const { books, company, offer } = await office();
      const other = await company.addFacility();
      await books.addStay({ W: ['2026-10-30', '2026-10-31'] });
      const stay = await books.addStay({ A: ['2026-11-01'] });
      const water = await offer('W');
      const [master, id] =
        which === 'menu' ? [customerMenus, water.id] : [customerServices, water.customer_service_id];
      await books.admin.call(master.retire, { id, version: 1, retired: true });

      const retiredAt = async (facility) =>
        (await books.admin.data(getOffer, facility)).menus.find(({ code }) => code === 'W').retired;
      expect([await retiredAt(company.facility), await retiredAt(other)]).toEqual([true, false]);
      const change = { kind: 'add_detail', menu_id: company.menus.W, start_on: '2026-11-05', quantity: 1 };
      expect((await books.admin.send(makeChange, { id: stay.id, change })).body.errors.change).toEqual([
        expect.stringContaining('使用を停止'),
      ]);
      expect(await books.close('2026-10')).toMatchObject([{ total: 260 }]);
    },
  );

  it('follow a menu to another service, and keep its name unless given their own', async () => {
    const { books, company, offer } = await office();
    const { admin } = books;
    await admin.call(customerMenus.update, { ...(await offer('W')), description: '毎日1本' });
    const { id: service_id } = await company.insert('services', { name: '飲料' });
    const menu = await admin.data(menus.get, { id: company.menus.W });
    await admin.call(menus.update, { ...menu, name: '天然水', service_id });
    const { customer_service_id, ...moved } = await offer('W');
    expect(moved).toMatchObject({ name: '天然水', service_name: '飲料', description: '毎日1本' });
    expect(await admin.data(customerMenus.page, { customer_service_id })).toHaveLength(1);
    expect(await admin.data(customerServices.page)).toMatchObject([
      { name: 'その他', menu_count: 4 },
      { name: '飲料', menu_count: 1 },
    ]);
  });

  it('are copied with their prices from a date on, less the retired and those already there', async () => {
    const { books, company, offer, history } = await office();
    const { admin } = books;
    const plan = await offer('A');
    await admin.call(customerMenus.update, { ...plan, name: '寝巻セット', description: '寝巻とタオル' });
    for (const price of [at('2026-10-01', 560), at('2027-04-01', 600)])
      await admin.call(addPrice, { id: plan.id, ...price });
    await admin.call(customerMenus.retire, { ...(await offer('S')), retired: true });
    const { id } = await company.insert('customers', { code: 'NEW', name: '新病院' });
    const own = await admin.data(customerServices.create, { customer_id: id });
    await admin.call(customerMenus.create, {
      customer_service_id: own.id,
      menu_id: company.menus.B,
      name: 'Bプラン',
      ...at('2026-11-01', 300),
    });

    const copy = { id, source_id: company.facility.id, valid_from: '2026-11-01' };
    expect(await admin.data(copyPriceList, copy)).toEqual({ added: 3 });
    const copied = await offer('A', id);
    expect(copied).toMatchObject({ name: '寝巻セット', description: '寝巻とタオル' });
    expect(await history(copied)).toMatchObject([at('2027-04-01', 600), at('2026-11-01', 560)]);
    expect((await offer('B', id)).price.unit_price).toBe(300);
    expect(await admin.data(getMenusToOffer, { id })).toMatchObject([
      { code: 'S', customer_service_id: own.id },
    ]);
    expect(fieldsOf(await admin.send(copyPriceList, copy))).toEqual(['source_id']);
  });
});

it('dates commission by month, and fixes it once a month is closed', async () => {
  const { books, company } = await office();
  const { id } = company.facility;
  const add = (rule) => books.admin.send(addCommissionRule, { id, kind: 'percent', ...rule });
  const rules = () => books.admin.data(getCommissionRules, { id });
  for (const percent of ['', '0', '100.01', '8.125', '1e1'])
    expect(fieldsOf(await add({ from_month: '2026-10', percent }))).toEqual(['percent']);
  await add({ from_month: '2026年10月', percent: '８．２％' });
  await books.close('2026-10');
  expect(fieldsOf(await add({ from_month: '2026-09', percent: 5 }))).toEqual(['from_month']);
  await add({ from_month: '2026-12', kind: 'per_day', yen_per_day: 30, percent: 5 });
  expect(fieldsOf(await add({ from_month: '2026-12', kind: 'none' }))).toEqual(['from_month']);

  const [open, fixed] = await rules();
  expect([open, fixed]).toMatchObject([
    { percent: null, yen_per_day: 30, fixed: false },
    { percent: 8.2, to_month: '2026-11', fixed: true },
  ]);
  for (const endpoint of [correctCommissionRule, withdrawCommissionRule])
    expect((await books.admin.send(endpoint, { ...fixed, from_month: '2026-11' })).status).toBe(409);
  expect(fieldsOf(await books.admin.send(correctCommissionRule, { ...open, from_month: '2026-08' }))).toEqual(
    ['from_month'],
  );
  await books.admin.call(correctCommissionRule, { ...open, from_month: '2026-11' });
  expect((await rules())[1].to_month).toBe('2026-10');
  await books.admin.call(withdrawCommissionRule, { id: open.id, version: 2 });
  expect(await rules()).toMatchObject([{ id: fixed.id, to_month: null }]);
});

it('has logged nothing above that lacks a Japanese name', async () => {
  expect(await unnamedInLog(server.db)).toEqual([]);
});
