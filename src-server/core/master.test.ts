import { describe, expect, it } from 'vitest';
import { menus, services, specs, types, units } from '@shared/api/masters/catalog';
import { makeChange } from '@shared/api/stays/changes';
import { createContract, getContract } from '@shared/api/stays/contracts';
import { issuers } from '@shared/api/office/issuers';
import { customerMenus, customerServices } from '@shared/api/masters/offers';
import { customers, relations, wards } from '@shared/api/masters/partners';
import { sections } from '@shared/api/office/sections';
import { Role } from '@shared/enums/roles';
import { unnamedInLog } from '../testing/log-words';
import { openBooks } from '../testing/test-books';
import { useTestServer } from '../testing/test-server';

const server = useTestServer();
const ISSUER = { due_day: 20, tax_basis: 'inclusive', rounding: 'up' };

/** Each master with the other fields that a new row needs, and the field that must be unique. */
const MASTERS = [
  { master: units, unique: 'name' },
  { master: services, unique: 'name' },
  { master: types, unique: 'name' },
  {
    master: specs,
    unique: 'name',
    fields: async ({ insert }) => ({ type_id: (await insert('types', { name: '浴衣' })).id }),
  },
  {
    master: menus,
    unique: 'code',
    fields: () => ({ code: 'Ｘ１', kind: 'option', price_type: 3, tax_category: 'standard' }),
  },
  { master: relations, fields: () => ({ postal_code: '０６０ー０００１' }) },
  { master: customers, unique: 'code', fields: () => ({ code: 'X1', customer_type: 1, bill_type: 1 }) },
  { master: wards, unique: 'name', fields: ({ facility }) => ({ customer_id: facility.id }) },
  { master: sections, unique: 'name' },
  { master: issuers, fields: () => ISSUER },
  {
    master: customerMenus,
    unique: 'menu_id',
    async fields({ facility, insert }) {
      const service_id = (await insert('services', { name: '日用品' })).id;
      const menu = {
        code: 'X',
        name: '歯ブラシ',
        kind: 'option',
        price_type: 3,
        tax_category: 'standard',
        service_id,
      };
      return {
        customer_service_id: (await insert('customer_services', { customer_id: facility.id, service_id })).id,
        menu_id: (await insert('menus', menu)).id,
        valid_from: '2026-11-01',
        unit_price: 110,
        tax_category: 'standard',
      };
    },
  },
];

async function office() {
  const books = await openBooks(server);
  const read = (master, id) => books.admin.data(master.get, { id });
  return {
    books,
    company: books.company,
    edit: async (master, id, values) =>
      books.admin.send(master.update, { ...(await read(master, id)), ...values }),
    retire: async (master, id, retired = true) =>
      books.admin.send(master.retire, { ...(await read(master, id)), retired }),
    read,
  };
}

describe.each(MASTERS)('$master.noun', ({ master, unique, fields }) => {
  it('is created, changed, searched, exported, retired and brought back, all on record', async () => {
    const { books, company, read, retire } = await office();
    const { admin } = books;
    const values = { name: '第Ⅲ①', ...(await fields?.(company)) };
    const { id } = await admin.data(master.create, values);
    if (unique)
      expect((await admin.send(master.create, values)).body.errors).toEqual({
        [unique]: [expect.stringContaining('すでにあります')],
      });

    const row = await read(master, id);
    const saves = await Promise.all(
      ['=𠮷Ａ', '=𠮷Ｂ'].map((name) => admin.send(master.update, { ...row, name })),
    );
    expect(saves.map(({ status }) => status).sort()).toEqual([200, 409]);

    const found = async (query) =>
      (await admin.data(master.page, { q: '𠮷', ...query })).map((each) => each.id);
    expect([await found(), await found({ q: '𠮷C' })]).toEqual([[id], []]);
    expect(String(await admin.call(master.csv, {}))).toContain("'=𠮷");
    for (const sort of master.sortKeys) expect(await found({ sort: `-${sort}` })).toEqual([id]);

    await retire(master, id);
    expect([await found(), await found({ with_retired: true })]).toEqual([[], [id]]);
    await retire(master, id, false);
    expect(await found()).toEqual([id]);

    const log = await server.db
      .selectFrom('audit_log')
      .selectAll()
      .where('company_id', '=', company.id)
      .where('subject_id', '=', id)
      .orderBy('id')
      .execute();
    expect(log.map(({ before }) => before)).toEqual([
      null,
      { name: '第Ⅲ①' },
      { retired: false },
      { retired: true },
    ]);
  });
});

describe('the rules of masters', () => {
  it("take a facility's service through its life under the service's own name", async () => {
    const { books, company, edit, retire } = await office();
    const { admin } = books;
    const values = {
      customer_id: company.facility.id,
      service_id: (await company.insert('services', { name: '紙おむつ' })).id,
    };
    const { id } = await admin.data(customerServices.create, values);
    for (const again of [values, { ...values, service_id: null }])
      expect((await admin.send(customerServices.create, again)).body.errors).toHaveProperty('service_id');
    expect((await edit(customerServices, id, { service_id: null })).status).toBe(422);
    await edit(customerServices, id, { description: '=職員が選びます' });

    const found = (query) => admin.data(customerServices.page, { q: 'おむつ', ...query });
    expect(await found({ sort: '-name' })).toMatchObject([{ id, description: '=職員が選びます' }]);
    expect(String(await admin.call(customerServices.csv, {}))).toContain("'=職員");
    await retire(customerServices, id);
    expect([await found(), await found({ with_retired: true })]).toMatchObject([[], [{ id }]]);
  });

  it('keep a retired menu, ward and facility billing, but out of anything new', async () => {
    const { books, company, retire } = await office();
    const { facility, menus: ids } = company;
    const application = {
      customer_id: facility.id,
      user: { name: '森', kana: 'モリ' },
      relationship: 1,
      start_on: '2026-10-30',
      payment_type: 1,
    };
    const { id } = await books.admin.data(createContract, {
      ...application,
      plan_id: ids.A,
      ward_id: facility.east,
    });
    for (const [master, each] of [
      [menus, ids.A],
      [menus, ids.B],
      [wards, facility.east],
      [wards, facility.west],
    ])
      await retire(master, each);

    const refused = async (endpoint, input) =>
      Object.keys((await books.admin.send(endpoint, input)).body.errors ?? {});
    const change = (fields) =>
      refused(makeChange, { id, change: { start_on: '2026-11-02', ...fields }, reason: '試験' });
    expect(await refused(createContract, { ...application, plan_id: ids.A })).toEqual(['plan_id']);
    expect(await change({ kind: 'change_plan', menu_id: ids.B })).toEqual(['change']);
    expect(await change({ kind: 'move', ward_id: facility.west })).toEqual(['change.ward_id']);
    expect(await change({ kind: 'move', ward_id: facility.east, room: '2' })).toEqual([]);
    const [{ id: detail_id }] = (await books.admin.data(getContract, { id })).details;
    expect(
      await change({ kind: 'correct_detail', detail_id, menu_id: ids.A, start_on: '2026-10-29' }),
    ).toEqual([]);

    await retire(customers, facility.id);
    expect(await refused(createContract, { ...application, plan_id: ids.A })).toEqual(['customer_id']);
    expect(await books.close('2026-10')).toMatchObject([{ total: 3 * 550 }]);
  });

  it("fix a used menu's kind and price type", async () => {
    const { books, company, edit } = await office();
    await books.addStay({ A: ['2026-10-01'] });
    for (const values of [{ kind: 'option' }, { price_type: 2 }]) {
      expect(Object.keys((await edit(menus, company.menus.A, values)).body.errors)).toEqual(
        Object.keys(values),
      );
      expect((await edit(menus, company.menus.B, values)).status).toBe(200);
    }
  });

  it('keep a relation while invoices go to it', async () => {
    const { company, edit, retire } = await office();
    const { id: relation_id } = await company.insert('relations', { name: '北斗リネン' });
    expect((await edit(customers, company.facility.id, { bill_type: 3 })).body.errors).toHaveProperty(
      'relation_id',
    );
    await edit(customers, company.facility.id, { bill_type: 3, relation_id });
    expect((await retire(relations, relation_id)).body.message).toContain('さくら中央病院の請求書の宛先');
  });

  it('keep one issuer in use, and the tax basis of the first close', async () => {
    const { books, edit, retire } = await office();
    await books.addStay({ W: ['2026-10-31'] });
    const [{ id: first }] = await books.admin.data(issuers.page);
    expect([
      (await edit(issuers, first, { in_use: false })).status,
      (await retire(issuers, first)).status,
    ]).toEqual([422, 409]);
    await books.close('2026-10');
    expect((await edit(issuers, first, { tax_basis: 'exclusive' })).body.errors).toHaveProperty('tax_basis');

    await books.admin.call(issuers.create, {
      ...ISSUER,
      name: '新社名',
      registration_number: 'T7000012050002',
      in_use: true,
    });
    expect((await books.admin.data(issuers.page)).map(({ in_use }) => in_use)).toEqual([true, false]);
    expect(await books.close('2026-11')).toMatchObject([
      { issuer: { name: '新社名' }, due_on: '2026-12-20', taxes: [{ tax: 289 }] },
    ]);
  });

  it("let a facility's manager keep its own wards only", async () => {
    const { company, edit } = await office();
    const other = await company.addFacility();
    const manager = await company.signIn(Role.CustomerSu);
    const add = async (customer_id) =>
      (await manager.send(wards.create, { customer_id, name: '南病棟' })).status;
    expect([await add(company.facility.id), await add(other.id)]).toEqual([200, 422]);
    expect(await manager.data(wards.page)).toHaveLength(3);
    expect((await edit(wards, other.east, { customer_id: company.facility.id })).body.errors).toHaveProperty(
      'customer_id',
    );
  });
});

it('has logged nothing above that lacks a Japanese name', async () => {
  expect(await unnamedInLog(server.db)).toEqual([]);
});
