import fc from 'fast-check';
import { expect, it } from 'vitest';
import { reverseEntry, writeOff } from '@shared/api/billing/ledger';
import * as api from '@shared/api/collection/arrears';
import * as deferrals from '@shared/api/collection/deferrals';
import { previewDebits } from '@shared/api/collection/debits';
import { saveStoreSettings } from '@shared/api/collection/store';
import { getHome } from '@shared/api/families/personal';
import { getOwnBills, getOwnInvoice } from '@shared/api/families/personal-bills';
import { addDays, addMonths, monthOf } from '@shared/japanese/calendar';
import { sum } from '@shared/kit/collections';
import { MAX_INSTALMENTS, splitIntoInstalments, withRemaining } from '@shared/rules/instalments';
import { bankOf, debitResultOf } from '@server/testing/bank-files';
import { unnamedInLog } from '@server/testing/log-words';
import { hasPoppler, pagesOf } from '@server/testing/pdf-text';
import { familyOf } from '@server/testing/saved-cards';
import { AGENT, barcodeInText, noticeFile } from '@server/testing/store-notices';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';

const server = useTestServer();

it('splits any debt to the yen, a month apart, and pays it off from the first', () => {
  const given = fc.record({
    total: fc.oneof(
      fc.integer({ min: MAX_INSTALMENTS, max: 50_000 }),
      fc.integer({ min: 50_000, max: 2_000_000_000 }),
    ),
    count: fc.integer({ min: 1, max: MAX_INSTALMENTS }),
    day: fc.nat(800),
    part: fc.nat(100),
  });
  fc.assert(
    fc.property(given, ({ total, count, day, part }) => {
      const firstOn = addDays('2027-01-01', day);
      const instalments = splitIntoInstalments(total, count, firstOn);
      expect(sum(instalments, ({ amount }) => amount)).toBe(total);
      expect(instalments.every(({ amount }) => Number.isInteger(amount) && amount > 0)).toBe(true);
      expect(instalments[0].due_on).toBe(firstOn);
      expect(instalments.map(({ due_on }) => monthOf(due_on))).toEqual(
        Array.from({ length: count }, (_, index) => addMonths(monthOf(firstOn), index)),
      );

      const open = Math.floor((total * part) / 100);
      const left = withRemaining(instalments, open);
      expect(sum(left, ({ remaining }) => remaining)).toBe(open);
      const afterFirstOpen = left.filter(({ remaining }) => remaining > 0).slice(1);
      expect(
        left.slice(count - afterFirstOpen.length).every(({ amount, remaining }) => amount === remaining),
      ).toBe(true);
    }),
    { seed: 20261231, numRuns: 300 },
  );
});

/** October's 17,050 yen is overdue and reminded once. November's 5,500 yen falls due on 31 December. */
async function owing() {
  const books = await openBooks(server);
  const stay = await books.addStay({ A: ['2026-10-01', '2026-11-10'] });
  await books.close('2026-10');
  await books.close('2026-11');
  const id = stay.payer_id;
  const remind = () => books.admin.call(api.sendReminders, { channel: 'letter', payer_ids: [id] });
  await remind();
  return Object.assign(books, {
    stay,
    remind,
    agree: (instalments = splitIntoInstalments(17_050, 3, '2027-01-15')) =>
      books.admin.send(deferrals.agreePlan, { id, instalments }),
    history: () => books.admin.data(api.getArrearsHistory, { id }),
    async next() {
      const { ready, left_out } = await books.admin.data(api.previewReminders, {
        channel: 'letter',
        payer_id: id,
      });
      return ready[0] ? [ready[0].stage, ready[0].amount] : left_out[0]?.reason;
    },
  });
}

it('takes only instalments that add up and are in order, in place of a promise or a plan', async () => {
  const books = await owing();
  const { payer_id: id } = books.stay;
  await books.admin.call(deferrals.recordPromise, { id, promised_on: '2026-12-20', amount: 100 });
  const two = (first, second, amount = 50) =>
    books.agree([
      { due_on: first, amount: 17_000 },
      { due_on: second, amount },
    ]);
  expect((await two('2026-12-10', '2027-01-10', 49)).status).toBe(409);
  expect((await two('2026-12-04', '2027-01-10')).body.errors).toHaveProperty(['instalments.0.due_on']);
  for (const second of ['2026-12-10', '2028-01-10'])
    expect((await two('2026-12-10', second)).body.errors).toHaveProperty(['instalments.1.due_on']);
  await two('2026-12-10', '2027-01-10');
  await books.agree();
  expect(await books.history()).toMatchObject({
    promises: [{ state: 'withdrawn' }],
    plans: [{ state: 'kept' }, { state: 'withdrawn' }],
  });

  await books.moveTo('2026-12-25');
  expect(await books.next()).toBe('on_plan');
  await books.admin.call(deferrals.withdrawPlan, { id, reason: '誤入力' });
  expect(await books.next()).toEqual([2, 17_050]);
  expect(await unnamedInLog(server.db)).toEqual([]);
});

it("gives the next one on the family's pages, which call its debts late only once it is broken", async () => {
  const books = await owing();
  const family = await familyOf(server, books, books.stay.user_id);
  await books.agree();
  async function shownOn(date) {
    await books.moveTo(date);
    const client = await family.signIn();
    const [{ debts, invoices }] = await client.data(getOwnBills);
    expect((await client.data(getHome)).contracts[0].debts).toEqual(debts);
    const { overdue, instalment } = debts[0];
    expect([invoices[1], await client.data(getOwnInvoice, invoices[1])]).toMatchObject([
      { overdue, instalment },
      { overdue, instalment },
    ]);
    return debts.map(({ overdue, instalment }) => [overdue, instalment]);
  }
  await books.pay(books.stay, 850, { paid_on: '2026-12-05' });
  expect(await shownOn('2027-01-08')).toEqual([
    [false, { due_on: '2027-01-15', remaining: 5_000 }],
    [true, null],
  ]);
  expect((await shownOn('2027-01-19'))[0]).toEqual([true, null]);
});

it('reminds of a new invoice alone while it is kept, and of everything once it is broken', async () => {
  const books = await owing();
  await books.agree();
  await books.moveTo('2027-01-08');
  expect(await books.next()).toEqual([1, 5_500]);
  await books.remind();

  // Neither names a debt. Each is known by its amount.
  await books.moveTo('2027-01-15');
  const first = await books.pay(books.stay, 5_850, { paid_on: '2027-01-15' });
  await books.pay(books.stay, 5_500, { paid_on: '2027-01-15' });
  await books.moveTo('2027-02-18');
  expect(await books.next()).toBe('on_plan');
  await books.moveTo('2027-02-19');
  expect(await books.next()).toEqual([2, 11_200]);

  await books.pay(books.stay, 5_600, { paid_on: '2027-02-19' });
  expect(await books.next()).toBe('on_plan');
  await books.admin.call(reverseEntry, { id: first.id, reason: '誤入力' });
  expect((await books.history()).standing.plan.state).toBe('broken');
  await books.pay(books.stay, 11_450, { paid_on: '2027-02-19' });
  expect(await books.history()).toMatchObject({
    standing: { plan: null, balance: 0 },
    plans: [{ state: 'done' }],
  });
  await books.expectSound();
});

it('does not take the payment of a newer invoice for an instalment', async () => {
  const books = await owing();
  await books.agree();
  await books.pay(books.stay, 5_500, { paid_on: '2026-12-05' });
  await books.moveTo('2027-01-08');
  expect(await books.next()).toBe('on_plan');
});

it('is done when what a write-off left before it has been paid', async () => {
  const books = await owing();
  const [debt] = await server.db
    .selectFrom('open_items')
    .selectAll()
    .where('payer_id', '=', books.stay.payer_id)
    .orderBy('entry_id')
    .execute();
  await books.admin.call(writeOff, { id: debt.entry_id, amount: 7_050, reason: '一部免除' });
  await books.agree(splitIntoInstalments(10_000, 1, '2027-01-15'));
  await books.pay(books.stay, 10_000, { paid_on: '2026-12-05' });
  expect((await books.history()).plans).toMatchObject([{ state: 'done' }]);
});

it('does not take a write-off for an instalment', async () => {
  const books = await owing();
  await books.agree();
  const { id } = await server.db
    .selectFrom('ledger_entries')
    .select('id')
    .where((eb) => eb.and({ payer_id: books.stay.payer_id, amount: 17_050 }))
    .executeTakeFirstOrThrow();
  await books.admin.call(writeOff, { id, amount: 6_000, reason: '一部を断念' });
  await books.moveTo('2027-01-19');
  expect((await books.history()).plans).toMatchObject([
    { state: 'broken', instalments: [{ remaining: 5_850 }, { remaining: 5_600 }, { remaining: 5_600 }] },
  ]);
});

it('keeps its debts out of a debit until it is withdrawn', async () => {
  const books = await openBooks(server);
  const bank = bankOf(books);
  const stay = await bank.addDebitStay({ A: ['2026-10-01'] });
  await books.close('2026-10');
  await bank.setUp();
  const { file } = await bank.request('2026-10', '2026-11-27');
  await books.close('2026-11');
  await bank.takeIn(debitResultOf(file, () => '1'));
  await books.admin.call(deferrals.agreePlan, {
    id: stay.payer_id,
    instalments: splitIntoInstalments(17_050, 3, '2026-12-15'),
  });
  const preview = (month) => books.admin.data(previewDebits, { month, retry_failed: true });
  expect(await preview('2026-10')).toMatchObject({ total: 0, left_out: [{ why: 'on_plan' }] });
  expect(await preview('2026-11')).toMatchObject({ total: 16_500 });
  await books.admin.call(deferrals.withdrawPlan, { id: stay.payer_id, reason: '一括で支払う' });
  expect(await preview('2026-10')).toMatchObject({ total: 17_050 });
});

it.skipIf(!hasPoppler)(
  'gives a slip for what is left of each, and tells equal ones apart at one till',
  async () => {
    const books = await owing();
    await books.admin.call(saveStoreSettings, { ...AGENT, valid_days: null });
    await books.agree(splitIntoInstalments(17_050, 13, '2027-01-15'));
    await books.pay(books.stay, 1_500, { paid_on: '2026-12-05' });
    const letter = () => books.admin.send(deferrals.getPlanPdf, { id: books.stay.payer_id });
    const pages = pagesOf(await books.admin.call(deferrals.getPlanPdf, { id: books.stay.payer_id }));
    expect(pages[0]).toMatch(
      /17,050円.*第1回2027年1月15日1,450円お支払い済み第2回2027年2月15日1,300円残り1,250円/,
    );

    await server.db
      .updateTable('people')
      .set({ name: '別の 方' })
      .where('id', '=', books.stay.user_id)
      .execute();
    expect((await letter()).status).toBe(409);

    const barcodes = pages.map(barcodeInText).filter(Boolean);
    expect(barcodes).toHaveLength(12);
    await bankOf(books).takeIn(
      noticeFile(barcodes.map((barcode) => ['01', barcode, { on: '20261205' }])).bytes,
    );
    expect(await books.history()).toMatchObject({ standing: { balance: 5_500 }, plans: [{ state: 'done' }] });
  },
);
