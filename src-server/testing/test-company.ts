import { hash } from '@node-rs/argon2';
import { logIn } from '@shared/api/office/access';
import { PriceType } from '@shared/enums/billing';
import { loginTypeOf, PARTNERS } from '@shared/enums/roles';
import { createCompany } from '../modules/office/company/create-company';

export const PASSWORD = 'a-test-password';
// A hash carries its cost, and the suites sign in thousands of times.
const passwordHash = hash(PASSWORD, { memoryCost: 8, timeCost: 1 });
let serial = 0;

const MENUS = [
  { code: 'A', name: 'Aプラン', kind: 'base', price_type: PriceType.daily, unit_price: 550 },
  { code: 'B', name: 'Bプラン', kind: 'base', price_type: PriceType.daily, unit_price: 385 },
  {
    code: 'W',
    name: '飲料水',
    kind: 'option',
    price_type: PriceType.daily,
    unit_price: 130,
    tax_category: 'reduced',
  },
  { code: 'L', name: '私物洗濯', kind: 'option', price_type: PriceType.monthly, unit_price: 3300 },
  { code: 'S', name: '室内履き', kind: 'option', price_type: PriceType.perPiece, unit_price: 1320 },
];

/** A company with five menus, and a facility with two wards that prices them from 2026-04-01. */
export async function addCompany(server, profile = {}) {
  const company_id = await createCompany(server.db, {
    name: 'テスト運営株式会社',
    tax_basis: 'inclusive',
    rounding: 'down',
    registration_number: 'T7123456789012',
    ...profile,
  });
  const insert = (table, row) =>
    server.db
      .insertInto(table)
      .values({ company_id, ...row })
      .returningAll()
      .executeTakeFirstOrThrow();

  const menus = {};
  for (const { unit_price, tax_category = 'standard', ...menu } of MENUS) {
    menus[menu.code] = (await insert('menus', { ...menu, tax_category })).id;
  }

  async function addFacility(fields = {}) {
    const { id } = await insert('customers', { code: `H${++serial}`, name: 'さくら中央病院', ...fields });
    for (const { code, unit_price, tax_category = 'standard' } of MENUS) {
      const offer = { customer_id: id, menu_id: menus[code] };
      await insert('customer_menus', offer);
      await insert('prices', { ...offer, valid_from: '2026-04-01', unit_price, tax_category });
    }
    const east = await insert('wards', { customer_id: id, name: '東病棟' });
    const west = await insert('wards', { customer_id: id, name: '西病棟' });
    return { id, east: east.id, west: west.id };
  }
  const facility = await addFacility();

  /** A partner belongs to the first facility unless `customer_id` says otherwise. A contractor needs `person_id`. */
  async function addAccount(role, { wardIds = [], ...fields } = {}) {
    const type = loginTypeOf(role);
    const login =
      type === 'user' ? `090${String(++serial).padStart(8, '0')}` : `staff${++serial}@example.test`;
    const customer_id = PARTNERS.includes(role) ? facility.id : null;
    const account = await insert('accounts', {
      role,
      name: `職員${role}`,
      login,
      password_hash: await passwordHash,
      customer_id,
      ...fields,
    });
    for (const ward_id of wardIds) await insert('account_wards', { account_id: account.id, ward_id });
    return { ...account, credentials: { type, login: account.login, password: PASSWORD } };
  }

  /** A client signed in as a new account. Logins expire, so sign in again after moving the clock. */
  async function signIn(role, fields) {
    const client = server.visitor();
    await client.call(logIn, (await addAccount(role, fields)).credentials);
    return client;
  }

  return { id: company_id, menus, facility, insert, addFacility, addAccount, signIn };
}
