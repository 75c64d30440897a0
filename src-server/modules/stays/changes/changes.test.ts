import { describe, expect, it } from 'vitest';
import { getCalendar } from '@shared/api/billing/charges';
import { makeChange, previewChange, previewContract } from '@shared/api/stays/changes';
import { createContract, getContract } from '@shared/api/stays/contracts';
import { acceptRequest, declineRequest } from '@shared/api/families/requests';
import { sum } from '@shared/kit/collections';
import { EndReason, ProcessStatus } from '@shared/enums/contracts';
import { Role } from '@shared/enums/roles';
import { openBooks } from '@server/testing/test-books';
import { unnamedInLog } from '@server/testing/log-words';
import { useTestServer } from '@server/testing/test-server';

const server = useTestServer();

/** A contract for plan A and water from 1 October, on 20 October. */
async function admitted(profile) {
  const books = await openBooks(server, profile);
  await books.moveTo('2026-10-20');
  const { menus, facility } = books.company;
  const application = {
    customer_id: facility.id,
    ward_id: facility.east,
    user: { name: '𠮷田 正', kana: 'よしだ ただし', birthday: 'S11.7.19' },
    relationship: 1,
    start_on: '令和8年10月1日',
    plan_id: menus.A,
    options: [{ menu_id: menus.W, quantity: '１' }],
    payment_type: 1,
  };
  const { id } = await books.admin.data(createContract, application);
  const read = () => books.admin.data(getContract, { id });
  const codeOf = (menuId) => Object.keys(menus).find((code) => menus[code] === menuId);
  return {
    ...{ books, id, menus, facility, application, read },
    change: (change, reason = '試験') => books.admin.call(makeChange, { id, change, reason }),
    refusal: async (change, client = books.admin) => (await client.send(makeChange, { id, change })).body,
    calendar: (month = '2026-10') => books.admin.data(getCalendar, { id, month }),
    details: async () =>
      (await read()).details.map(
        (row) => `${codeOf(row.menu_id)} ${row.start_on.slice(5)} ${row.end_on?.slice(5) ?? 'open'}`,
      ),
  };
}

it('previews a backdated contract by month, naming those that no close will reach', async () => {
  const { books, menus, facility } = await admitted();
  await books.close('2026-10');
  const input = { id: facility.id, plan_id: menus.A, start_on: '2026-09-29', end_on: '2026-11-02' };
  expect((await books.admin.data(previewContract, input)).months).toMatchObject([
    { month: '2026-09', state: 'unbilled', after: 2 * 550 },
    { month: '2026-10', state: 'closed', after: 31 * 550 },
    { month: '2026-11', state: 'open', after: 2 * 550 },
  ]);
});

describe('dated changes', () => {
  it('are previewed with tax where prices exclude it, rounded once per rate', async () => {
    const { books, id } = await admitted({ tax_basis: 'exclusive' });
    const change = { kind: 'end', end_on: '2026-10-17', end_reason: EndReason.discharge };
    // A day is 550 yen at 10% and 130 yen at 8%.
    expect((await books.admin.data(previewChange, { id, change })).months).toMatchObject([
      {
        before: 31 * 680,
        after: 17 * 680,
        with_tax: { before: 31 * 680 + 1_705 + 322, after: 17 * 680 + 935 + 176 },
      },
    ]);
  });

  it('ends the old plan the day before the new one, and correcting or cancelling that moves both', async () => {
    const { books, id, change, details, menus, read } = await admitted();
    const toB = { kind: 'change_plan', start_on: '2026-10-11', menu_id: menus.B };
    const { summary } = await books.admin.data(previewChange, { id, change: toB });
    expect(summary).toEqual([
      expect.stringMatching(/^Aプラン\S* 2026\/10\/10 で終了$/),
      expect.stringMatching(/^追加：Bプラン/),
    ]);
    await change(toB);
    expect(await details()).toEqual(['A 10-01 10-10', 'B 10-11 open', 'W 10-01 open']);

    const detail_id = (await read()).details[1].id;
    await change({ kind: 'correct_detail', detail_id, menu_id: menus.B, start_on: '2026-10-08' });
    expect(await details()).toEqual(['A 10-01 10-07', 'B 10-08 open', 'W 10-01 open']);
    await change({ kind: 'cancel_detail', detail_id });
    expect(await details()).toEqual(['A 10-01 open', 'W 10-01 open']);
  });

  it('moves an end either way or takes it back, and restores what it had cut off', async () => {
    const { change, details, menus, read } = await admitted();
    await change({ kind: 'end_detail', detail_id: (await read()).details[1].id, end_on: '2026-10-05' });
    await change({ kind: 'change_plan', start_on: '2026-10-18', menu_id: menus.B });
    await change({ kind: 'end', end_on: '2026-10-15', end_reason: 1 });
    expect(await details()).toEqual(['A 10-01 10-15', 'W 10-01 10-05']);
    expect(await read()).toMatchObject({ end_on: '2026-10-15', end_confirmed: true, service_state: 'ended' });

    await change({ kind: 'end', end_on: '2026-10-02', end_reason: 1 });
    await change({ kind: 'end', end_on: '2026-10-19', end_reason: 1 });
    expect(await details()).toEqual(['A 10-01 10-17', 'B 10-18 10-19', 'W 10-01 10-05']);
    await change({ kind: 'cancel_end' });
    expect(await details()).toEqual(['A 10-01 10-17', 'B 10-18 open', 'W 10-01 10-05']);
    expect(await read()).toMatchObject({ end_on: null, end_reason: null, service_state: 'running' });
  });

  it('keeps a correction that was made after the end, when the end moves', async () => {
    const { change, details, menus, read } = await admitted();
    await change({ kind: 'end', end_on: '2026-10-10', end_reason: 1 });
    await change({ kind: 'change_plan', start_on: '2026-10-04', menu_id: menus.B });
    await change({ kind: 'cancel_detail', detail_id: (await read()).details[2].id });
    await change({ kind: 'end', end_on: '2026-10-12', end_reason: 1 });
    expect(await details()).toEqual(['A 10-01 10-03', 'B 10-04 10-12']);
  });

  it('refuses an end that would leave goods billed after it', async () => {
    const { change, refusal, menus } = await admitted();
    await change({ kind: 'distribute', menu_id: menus.S, distributed_on: '2026-10-15' });
    const { errors } = await refusal({ kind: 'end', end_on: '2026-10-14', end_reason: 1 });
    expect(errors.change[0]).toContain('2026/10/15 の配布（室内履き）');
  });

  it('waives only the whole days of an absence, and the calendar adds up to the invoice', async () => {
    const { change, refusal, calendar, read, books, menus } = await admitted();
    await change({ kind: 'absence', departed_on: '2026-10-02', returned_on: '2026-10-03' });
    await change({ kind: 'absence', departed_on: '2026-10-09' });
    expect((await calendar()).total).toBe(9 * 680);
    const back = { kind: 'return', exclusion_id: (await read()).exclusions[1].id };
    await change({ ...back, returned_on: '2026-10-14' });
    for (const instead_of of [null, '2026-10-13'])
      expect((await refusal({ ...back, returned_on: '2026-10-12', instead_of })).message).toContain(
        '2026/10/14',
      );
    await change({ ...back, returned_on: '2026-10-12', instead_of: '2026-10-14' });
    await change({ kind: 'distribute', menu_id: menus.S, distributed_on: '2026-10-10' });

    const { days, total, total_to_date } = await calendar();
    expect(days.slice(8, 12).map(({ amount, events, waived }) => [amount, events, waived.length])).toEqual([
      [680, ['外泊出発'], 0],
      [1320, ['配布'], 2],
      [0, [], 2],
      [680, ['戻り'], 0],
    ]);
    expect([total, total_to_date]).toEqual([29 * 680 + 1320, 18 * 680 + 1320]);
    expect([sum(days, ({ amount }) => amount), (await books.close('2026-10'))[0].total]).toEqual([
      total,
      total,
    ]);
  });

  it('previews a change to a closed month, and then shows it as waiting for the next close', async () => {
    const { books, id, change, calendar } = await admitted();
    await books.close('2026-10');
    const end = { kind: 'end', end_on: '2026-10-29', end_reason: 1 };
    expect(await books.admin.data(previewChange, { id, change: end })).toMatchObject({
      late: true,
      months: [
        { month: '2026-10', state: 'closed', before: 31 * 680, after: 29 * 680 },
        { month: '2026-11', state: 'open', before: 30 * 680, after: 0 },
      ],
    });
    await change(end);
    expect((await calendar()).billed).toMatchObject({
      invoices: [{ amount: 31 * 680 }],
      pending: [{ amount: -1100 }, { amount: -260 }],
    });
    await books.close('2026-11');
    expect((await calendar()).billed).toMatchObject({
      invoices: [{ amount: 31 * 680 }, { amount: -1360 }],
      pending: [],
    });
  });

  it('refuses what makes no sense, names the cause, and changes nothing', async () => {
    const { refusal, menus, read } = await admitted();
    const before = await read();
    const detail_id = before.details[0].id;
    const cases = [
      [{ kind: 'add_detail', menu_id: menus.B, start_on: '2026-10-05' }, '2026/10/05 に基本プランが2つ'],
      [{ kind: 'add_detail', menu_id: menus.W, start_on: '2026-10-05' }, '「飲料水」が重なります'],
      [{ kind: 'end', end_on: '2026-09-30', end_reason: 1 }, '開始日（2026/10/01）以降'],
      [{ kind: 'end', end_on: '2062-10-20', end_reason: 1 }, '2年以上先'],
      [{ kind: 'absence', departed_on: '2026-10-05', returned_on: '2026-10-05' }, '翌日以降'],
      [{ kind: 'distribute', menu_id: menus.S, distributed_on: '2026-09-30' }, '利用期間'],
      [
        { kind: 'correct_detail', detail_id, menu_id: menus.A, start_on: '2026-03-30' },
        '2026/03/30 の単価がありません',
      ],
      [{ kind: 'correct_detail', detail_id, menu_id: menus.B, start_on: '2026-10-01' }, '理由を入力'],
      [
        { kind: 'rewrite', details: [{ menu_id: menus.B, start_on: '2026-10-01' }] },
        'サービス継続中もしくは',
      ],
    ];
    for (const [change, cause] of cases) expect(JSON.stringify(await refusal(change))).toContain(cause);
    expect(await read()).toEqual(before);
  });

  it("refuses a change made from a page that a colleague's save has outdated", async () => {
    const { books, id, read, facility } = await admitted();
    const { version } = await read();
    const move = (room) =>
      books.admin.send(makeChange, {
        id,
        version,
        change: { kind: 'move', start_on: '2026-10-10', ward_id: facility.west, room },
      });
    expect((await Promise.all([move('1'), move('2')])).map(({ status }) => status).sort()).toEqual([
      200, 409,
    ]);
  });

  it('is backed by the database, whatever writes to it', async () => {
    const { books, id, menus } = await admitted();
    const add = (menu_id, menu_kind) =>
      books.company.insert('contract_details', {
        contract_id: id,
        menu_id,
        menu_kind,
        quantity: 1,
        start_on: '2027-01-01',
      });
    await expect(add(menus.B, 'base')).rejects.toMatchObject({
      constraint: 'contract_details_one_base_plan',
    });
    await expect(add(menus.W, 'option')).rejects.toMatchObject({
      constraint: 'contract_details_no_menu_twice',
    });
    await expect(
      server.db.updateTable('menus').set({ price_type: 2 }).where('id', '=', menus.A).execute(),
    ).rejects.toMatchObject({ constraint: 'menus_price_type_is_fixed' });
  });
});

describe('late entries', () => {
  const absence = (day) => ({
    kind: 'absence',
    departed_on: `2026-10-${day}`,
    returned_on: `2026-10-${day + 2}`,
  });

  it("turn into requests at midnight in Japan on the confirmation day, and wait for head office's answer", async () => {
    const { books, id, read, calendar, facility, refusal } = await admitted();
    await books.moveTo('2026-11-05 23:59');
    const nurse = await books.company.signIn(Role.CustomerGu);
    const report = async (change) =>
      (await nurse.data(makeChange, { id, change, reason: '連絡漏れ' })).outcome;
    expect(await report(absence(10))).toBe('applied');

    server.setClock('2026-11-06 00:00');
    expect((await refusal(absence(15), nurse)).errors).toHaveProperty('reason');
    expect((await refusal(absence(15))).errors).toHaveProperty('reason');
    expect([await report(absence(15)), await report(absence(20))]).toEqual(['requested', 'requested']);
    await expect(report(absence(15))).rejects.toThrow('すでに申請');
    expect(await report({ kind: 'move', start_on: '2026-10-10', ward_id: facility.west })).toBe('applied');
    expect((await calendar()).total).toBe(30 * 680);

    const [second, first] = (await read()).requests;
    await books.admin.call(acceptRequest, { id: first.id, reason: '確認済み' });
    await books.admin.call(declineRequest, { id: second.id, reason: '記録と違う' });
    expect((await books.admin.send(acceptRequest, { id: second.id, reason: '再度' })).status).toBe(409);
    expect((await calendar()).total).toBe(29 * 680);
  });

  it('treat a confirmation day past the end of a short month as its last day', async () => {
    const { books, id } = await admitted();
    await server.db
      .updateTable('company_masters')
      .set({ threshold_day: 31 })
      .where('company_id', '=', books.company.id)
      .execute();
    async function lateOn(date) {
      await books.moveTo(date);
      return (await books.admin.data(previewChange, { id, change: absence(10) })).late;
    }
    expect([await lateOn('2026-11-30 23:59'), await lateOn('2026-12-01 00:00')]).toEqual([false, true]);
  });
});

describe('a facility', () => {
  it('applies, and is billed from the start date only once head office accepts', async () => {
    const { books, application, change } = await admitted();
    await change({ kind: 'cancel_contract' });
    const nurse = await books.company.signIn(Role.CustomerGu);
    const { id, process_status } = await nurse.data(createContract, { ...application, end_on: '2026-10-02' });
    expect([process_status, await books.close('2026-10')]).toEqual([ProcessStatus.received, []]);

    await books.admin.call(makeChange, { id, change: { kind: 'accept' }, reason: '書類の到着遅れ' });
    expect(await books.close('2026-11')).toMatchObject([{ total: 2 * 680 }]);
  });

  it('reports an end for head office to confirm, but corrects nothing and chooses no 法人請求', async () => {
    const { books, id, read, refusal, application, facility } = await admitted();
    const nurse = await books.company.signIn(Role.CustomerGu, { wardIds: [facility.east] });
    await nurse.call(makeChange, { id, change: { kind: 'end', end_on: '2026-10-20', end_reason: 1 } });
    expect(await read()).toMatchObject({ end_on: '2026-10-20', end_confirmed: false });

    for (const kind of ['cancel_end', 'cancel_contract', 'accept'])
      expect((await refusal({ kind }, nurse)).message).toContain('権限がありません');
    expect(
      (await nurse.send(createContract, { ...application, payment_type: 6 })).body.errors,
    ).toHaveProperty('payment_type');
    expect(
      (await nurse.send(createContract, { ...application, ward_id: facility.west })).body.errors,
    ).toHaveProperty('ward_id');
  });
});

it('has logged nothing above that lacks a Japanese name', async () => {
  expect(await unnamedInLog(server.db)).toEqual([]);
});
