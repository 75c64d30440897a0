import { beforeEach, describe, expect, it } from 'vitest';
import { reviewApplication } from '@shared/api/families/applications';
import { makeChange, previewChange } from '@shared/api/stays/changes';
import { closeMonth, previewClose } from '@shared/api/billing/closing';
import { mergePeople, previewMerge } from '@shared/api/stays/collation';
import { createContract } from '@shared/api/stays/contracts';
import { importFiles } from '@shared/api/imports/imports';
import { Role } from '@shared/enums/roles';
import { csv } from '@server/testing/importing';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';

const server = useTestServer();
let books, menus, stay;

/** A stay with plan A and water from 10/01, at a facility that also has two diaper plans, D and E. */
beforeEach(async () => {
  books = await openBooks(server);
  await books.moveTo('2026-10-30');
  const { insert, facility } = books.company;
  ({ menus } = books.company);
  for (const [code, unit_price] of Object.entries({ D: 400, E: 600 })) {
    const taxed = { tax_category: 'standard' };
    const menu = { code, name: `おむつ${code}`, kind: 'option', price_type: 1, is_diaper: true };
    menus[code] = (await insert('menus', { ...menu, ...taxed })).id;
    const offer = { customer_id: facility.id, menu_id: menus[code] };
    await insert('customer_menus', offer);
    await insert('prices', { ...offer, ...taxed, valid_from: '2026-04-01', unit_price });
  }
  stay = await books.addStay({ A: ['2026-10-01'], W: ['2026-10-01'] });
});

const admit = (fields, client = books.admin) =>
  client.send(createContract, {
    ...{ customer_id: books.company.facility.id, user_id: stay.user_id, relationship: 1 },
    ...{ start_on: '2026-10-20', payment_type: 4, ...fields },
  });
const only = (...codes) => ({ options: codes.map((code) => ({ menu_id: menus[code], quantity: 1 })) });
const change = ({ id }, what) => books.admin.send(makeChange, { id, change: what, reason: '連絡' });
const add = (code, start_on, end_on) => ({
  kind: 'add_detail',
  menu_id: menus[code],
  quantity: 1,
  start_on,
  end_on,
});
const complaint = ({ status, body }) =>
  `${status} ${Object.values(body.errors ?? {}).flat()}${body.message ?? ''}`;
const load = (...rows) =>
  books.admin.data(importFiles, {
    dry_run: true,
    files: [
      csv(
        'c.csv',
        '契約番号,施設コード,利用者コード,利用者氏名,利用者カナ,メニューコード,開始日,終了日',
        ...rows,
      ),
    ],
  });
const facilityCode = async () =>
  (
    await server.db
      .selectFrom('customers')
      .select('code')
      .where('id', '=', stay.customer_id)
      .executeTakeFirst()
  ).code;

describe('two contracts of one person at a facility', () => {
  it('may not share a day of one menu, or of two base plans of a service', async () => {
    for (const chosen of [{ plan_id: menus.A }, { plan_id: menus.B }, only('W')])
      expect(complaint(await admit(chosen))).toMatch(
        /^422 2026\/10\/20 に、同じ方の契約 K001 の.*二重の請求/,
      );

    const elsewhere = await books.company.addFacility();
    expect((await admit({ plan_id: menus.A, customer_id: elsewhere.id })).status).toBe(200);
    const second = (await admit(only('D'))).body.data;
    expect(complaint(await change(second, add('W', '2026-10-25')))).toMatch(/^422 2026\/10\/25.*K001/);
    const preview = await books.admin.send(previewChange, { id: stay.id, change: add('E', '2026-10-10') });
    expect(complaint(preview)).toMatch(/^422 2026\/10\/20.*おむつD/);
  });

  it('may follow each other, and the first then cannot run on', async () => {
    await change(stay, { kind: 'end', end_on: '2026-10-20', end_reason: 1 });
    expect((await admit({ plan_id: menus.A })).status).toBe(422);
    expect((await admit({ plan_id: menus.A, start_on: '2026-10-21' })).status).toBe(200);
    expect(complaint(await change(stay, { kind: 'cancel_end' }))).toMatch(/^422 2026\/10\/21/);
  });

  it('let only one of two admissions at the same moment through', async () => {
    const answers = await Promise.all([admit(only('D')), admit(only('E')), admit(only('D'))]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 422, 422]);
  });

  it('can be applied for, but not accepted', async () => {
    const nurse = await books.company.signIn(Role.CustomerSu);
    const { id } = (await admit({ plan_id: menus.B }, nurse)).body.data;
    expect((await books.admin.data(reviewApplication, { id })).missing[0]).toEqual({
      text: expect.stringContaining('K001'),
      blocks: true,
    });
    expect(complaint(await change({ id }, { kind: 'accept' }))).toMatch(/^422.*K001/);
  });

  it('are refused in files, against each other and against what is stored', async () => {
    const at = await facilityCode();
    const row = (number, person, period) => `${number},${at},${person},佐藤 花子,サトウ ハナコ,A,${period}`;
    const errors = async (...rows) => (await load(...rows)).errors.map((error) => [error.row, error.message]);
    expect(await errors(row('N1', 'U001', '2026-10-20,'))).toEqual([[2, expect.stringContaining('K001')]]);
    expect(await errors(row('N1', 'U9', '2026-10-01,2026-10-10'), row('N2', 'U9', '2026-10-10,'))).toEqual([
      [3, expect.stringContaining('N1')],
    ]);
    expect(
      await errors(row('K001', 'U001', '2026-10-01,2026-10-19'), row('N1', 'U001', '2026-10-20,')),
    ).toEqual([]);
  });

  it('are not made by a merge', async () => {
    const twin = await books.addStay({ B: ['2026-10-15'] });
    const pair = { from_id: twin.user_id, to_id: stay.user_id };
    async function merge() {
      const { fingerprint } = await books.admin.data(previewMerge, pair);
      return books.admin.send(mergePeople, { ...pair, fingerprint, reason: '同じ方' });
    }
    expect(complaint(await merge())).toMatch(/^409 契約 K001 と K002 は、2026\/10\/15 から二重/);
    await change(twin, { kind: 'cancel_contract' });
    expect((await merge()).status).toBe(200);
  });

  it('stop the close if they were stored, and can be mended', async () => {
    const stored = await books.addStay({ B: ['2026-10-20'] }, { user_id: stay.user_id });
    await books.moveTo('2026-11-05');
    const month = { month: '2026-10' };
    expect((await books.admin.data(previewClose, month)).checks[0]).toMatchObject({
      kind: 'two_contracts',
      blocks: true,
      items: [{ contract_id: stored.id, detail: expect.stringMatching(/^2026\/10\/20.*K001/) }],
    });
    expect(complaint(await books.admin.send(closeMonth, month))).toMatch(/^409 二重の請求/);

    expect((await change(stored, { kind: 'end', end_on: '2026-10-25', end_reason: 1 })).status).toBe(200);
    expect((await change(stored, { kind: 'end', end_on: '2026-10-26', end_reason: 1 })).status).toBe(422);
    await change(stay, { kind: 'exclude', start_on: '2026-10-20', end_on: '2026-10-25', reason: 9 });
    expect((await books.close('2026-10')).map(({ total }) => total)).toEqual([25 * 680, 6 * 385]);
  });
});

describe('an exclusive group', () => {
  const diapers = () =>
    server.db
      .selectFrom('contract_details')
      .selectAll()
      .where('menu_id', 'in', [menus.D, menus.E])
      .orderBy('start_on')
      .execute();
  const shown = async () =>
    (await diapers())
      .map(
        (row) =>
          `${row.menu_id === menus.D ? 'D' : 'E'} ${row.start_on.slice(8)}-${row.end_on?.slice(8) ?? ''}`,
      )
      .join(', ');

  it('switches when its second menu is chosen, by either change, and switches back when that is cancelled', async () => {
    await change(stay, add('D', '2026-10-01'));
    await change(stay, add('E', '2026-10-11'));
    expect(await shown()).toBe('D 01-10, E 11-');
    await change(stay, { kind: 'change_plan', menu_id: menus.D, quantity: 1, start_on: '2026-10-21' });
    expect(await shown()).toBe('D 01-10, E 11-20, D 21-');
    await change(stay, { kind: 'cancel_detail', detail_id: (await diapers())[2].id });
    expect(await shown()).toBe('D 01-10, E 11-');
    expect((await books.close('2026-10'))[0].total).toBe(31 * 680 + 10 * 400 + 21 * 600);
  });

  it('switches for a while, and through later sizes of the first', async () => {
    await change(stay, add('D', '2026-10-01'));
    await change(stay, { kind: 'change_plan', menu_id: menus.D, quantity: 2, start_on: '2026-10-20' });
    await change(stay, add('E', '2026-10-05', '2026-10-07'));
    expect(await shown()).toBe('D 01-04, E 05-07, D 08-19, D 20-');
    await change(stay, add('E', '2026-10-15'));
    expect(await shown()).toBe('D 01-04, E 05-07, D 08-14, E 15-');
  });

  it('refuses both at once in an application and in a file, unless one has a group of its own', async () => {
    expect((await admit(only('D', 'E'))).body.errors).toEqual({
      options: [expect.stringContaining('どちらか1つ')],
    });
    const at = await facilityCode();
    const rows = ['D', 'E'].map((menu) => `N1,${at},U9,森 一,モリ ハジメ,${menu},2026-10-01,`);
    expect((await load(...rows)).errors).toMatchObject([{ row: 3 }]);

    const heading =
      '施設コード,施設名,メニューコード,メニュー名,区分,料金種別,単価,税区分,適用開始日,択一グループ';
    const regrouped = `${at},さくら中央病院,E,おむつE,オプション,日額,600,標準,2026-04-01,パッド`;
    await books.admin.call(importFiles, { files: [csv('p.csv', heading, regrouped)] });
    expect((await load(...rows)).errors).toEqual([]);
    expect((await admit(only('D', 'E'))).status).toBe(200);
  });
});
