import { expect, test } from 'vitest';
import { getInvoice } from '@shared/api/billing/invoices';
import { getLedger, recordPayment, recordRefund, reverseEntry, writeOff } from '@shared/api/billing/ledger';
import { PaymentType } from '@shared/enums/billing';
import { Role } from '@shared/enums/roles';
import { describeOnBoth } from '@server/testing/databases';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';

describeOnBoth('the ledger', (kind) => {
  const server = useTestServer({ kind });

  /** A stay billed 1,100 yen for October and 1,650 for November. */
  async function twoInvoices() {
    const books = await openBooks(server);
    const stay = await books.addStay({ A: ['2026-10-30', '2026-11-03'] });
    const [october] = await books.close('2026-10');
    const [november] = await books.close('2026-11');
    const read = (invoice) => books.admin.data(getInvoice, { id: invoice.id });
    const states = async () =>
      (await Promise.all([october, november].map(read))).map(
        ({ status, remaining }) => `${status} ${remaining}`,
      );
    const money = { payer_id: stay.payer_id, method: PaymentType.transfer };
    const payment = (amount) => ({ ...money, amount, paid_on: '2026-12-01' });
    const refund = (amount) => ({ ...money, amount, refunded_on: '2026-12-01', reason: '過入金' });
    const ledger = () => books.admin.data(getLedger, { id: stay.payer_id });
    return { books, stay, october, november, read, states, payment, refund, ledger };
  }

  test('a payment goes to the oldest unpaid, and on to the next', async () => {
    const { books, stay, states } = await twoInvoices();
    expect(await books.pay(stay, '１，５００円')).toMatchObject({ balance: 1250 });
    expect(await states()).toEqual(['paid 0', 'partly_paid 1250']);
    await books.expectSound();
  });

  test('money dated far back, or before there was anything to pay, is asked about', async () => {
    const { books, november, payment, refund } = await twoInvoices();
    const doubt = async (...call) => (await books.admin.send(...call)).body.errors?.date_confirmed[0];
    const old = { ...payment(5000), paid_on: '2016-12-01' };
    expect(await doubt(recordPayment, old)).toContain('2016年12月1日は、利用開始日');
    expect(await doubt(recordPayment, { ...old, paid_on: '2026-10-31', invoice_id: november.id })).toContain(
      '対象月',
    );
    expect(await doubt(recordPayment, { ...old, date_confirmed: true })).toBeUndefined();
    await books.moveTo('2027-12-01');
    expect(await doubt(recordRefund, refund(100))).toContain('約1年前');
  });

  test('a payment goes first to the invoice that it names', async () => {
    const { books, stay, november, states } = await twoInvoices();
    await books.pay(stay, 1650, { invoice_id: november.id });
    expect(await states()).toEqual(['unpaid 1100', 'paid 0']);
    await books.pay(stay, 100, { invoice_id: november.id });
    expect(await states()).toEqual(['partly_paid 1000', 'paid 0']);
    await books.expectSound();
  });

  test("a payment cannot name another payer's invoice, nor lie in the future", async () => {
    const { books, october, payment } = await twoInvoices();
    const other = await books.addStay({});
    const errorsOf = async (fields) =>
      Object.keys((await books.admin.send(recordPayment, { ...payment(100), ...fields })).body.errors);
    expect(await errorsOf({ payer_id: other.payer_id, invoice_id: october.id })).toEqual(['invoice_id']);
    expect(await errorsOf({ paid_on: '2026-12-06' })).toEqual(['paid_on']);
    expect(await errorsOf({ amount: 0 })).toEqual(['amount']);
    await books.expectSound();
  });

  test('credit waits for the next invoice', async () => {
    const books = await openBooks(server);
    const stay = await books.addStay({ A: ['2026-10-30'] });
    expect(await books.pay(stay, 2000)).toMatchObject({ balance: -2000 });
    const [{ id }] = await books.close('2026-10');
    expect(await books.admin.data(getInvoice, { id })).toMatchObject({
      status: 'paid',
      payer: { balance: -900 },
      settlements: [{ amount: 1100, entry: { kind: 'payment', amount: -2000 } }],
    });
    await books.expectSound();
  });

  test('a refund never exceeds the credit, even when two are sent at once', async () => {
    const { books, stay, refund, ledger } = await twoInvoices();
    await books.pay(stay, 3000);
    const { body } = await books.admin.send(recordRefund, refund(251));
    expect(body.errors.amount).toEqual(['返金できるのは預り金の250円までです']);
    for (const method of [PaymentType.store, PaymentType.debit])
      expect((await books.admin.send(recordRefund, { ...refund(250), method })).body.errors).toHaveProperty(
        'method',
      );
    const answers = await Promise.all([1, 2].map(() => books.admin.send(recordRefund, refund(250))));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 422]);
    expect((await ledger()).account.balance).toBe(0);
    await books.expectSound();
  });

  test('money after a write-off takes its place, as far as it reaches', async () => {
    const { books, stay, october, read, states, ledger } = await twoInvoices();
    const debt = { id: (await read(october)).entry_id, reason: '回収不能' };
    expect(await books.admin.data(writeOff, debt)).toMatchObject({ balance: 1650 });
    expect((await books.admin.send(writeOff, debt)).status).toBe(409);

    expect(await books.pay(stay, 600)).toMatchObject({ balance: 1650 });
    expect(await states()).toEqual(['written_off 0', 'unpaid 1650']);
    await books.pay(stay, 600);
    expect(await states()).toEqual(['paid 0', 'partly_paid 1550']);
    expect((await ledger()).entries.find((entry) => entry.kind === 'write_off').reversed).toBe(true);
    await books.expectSound();
  });

  test('reversing a payment opens what it settled, and can be done once', async () => {
    const { books, stay, october, read, states } = await twoInvoices();
    const { id } = await books.pay(stay, 2000);
    expect(await books.admin.data(reverseEntry, { id, reason: '入力誤り' })).toMatchObject({ balance: 2750 });
    expect(await states()).toEqual(['unpaid 1100', 'unpaid 1650']);
    expect((await books.admin.send(reverseEntry, { id, reason: '入力誤り' })).status).toBe(409);
    expect(
      (await books.admin.send(reverseEntry, { id: (await read(october)).entry_id, reason: '請求の誤り' }))
        .status,
    ).toBe(409);
    await books.expectSound();
  });

  test('reversing a payment that was refunded leaves the refund owed', async () => {
    const { books, stay, refund } = await twoInvoices();
    const paid = await books.pay(stay, 3000);
    const refunded = await books.admin.data(recordRefund, refund(250));
    expect(await books.admin.data(reverseEntry, { id: paid.id, reason: '別人の入金' })).toMatchObject({
      balance: 3000,
    });
    await books.expectSound();
    expect(await books.admin.data(reverseEntry, { id: refunded.id, reason: '組戻し' })).toMatchObject({
      balance: 2750,
    });
    await books.expectSound();
  });

  test('a clerk records and reverses payments, and the rest is for an administrator', async () => {
    const { books, october, read, payment, refund, states } = await twoInvoices();
    const clerk = await books.company.signIn(Role.CompanyGu);
    const partner = await books.company.signIn(Role.CustomerSu);
    const debt = { id: (await read(october)).entry_id, reason: '回収不能' };

    const paid = await clerk.data(recordPayment, payment(5000));
    expect((await clerk.send(recordRefund, refund(100))).status).toBe(403);
    await clerk.call(reverseEntry, { id: paid.id, reason: '入力誤り' });
    expect((await clerk.send(writeOff, debt)).status).toBe(403);
    expect((await partner.send(recordPayment, payment(100))).status).toBe(403);

    const undo = { id: (await books.admin.data(writeOff, debt)).id, reason: '連絡がついた' };
    expect((await clerk.send(reverseEntry, undo)).status).toBe(403);
    await books.admin.call(reverseEntry, undo);
    expect(await states()).toEqual(['unpaid 1100', 'unpaid 1650']);
    await books.expectSound();
  });

  test('payments sent at once each count once', async () => {
    const { books, stay, states } = await twoInvoices();
    const answers = await Promise.all([1, 2, 3].map(() => books.pay(stay, 1000)));
    expect(answers.map(({ balance }) => balance).sort((a, b) => a - b)).toEqual([-250, 750, 1750]);
    expect(await states()).toEqual(['paid 0', 'paid 0']);
    await books.expectSound();
  });

  test('one Idempotency-Key makes one payment', async () => {
    const { books, payment, ledger } = await twoInvoices();
    const send = (amount) => books.admin.send(recordPayment, payment(amount), { 'idempotency-key': 'once' });
    const [first, second] = await Promise.all([send(1000), send(1000)]);
    expect([second.status, second.body]).toEqual([200, first.body]);
    expect((await send(999)).status).toBe(409);
    expect((await ledger()).account.balance).toBe(1750);
    await books.expectSound();
  });
});
