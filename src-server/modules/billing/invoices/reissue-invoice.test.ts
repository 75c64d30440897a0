import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { getInvoice, previewReissue, reissueInvoice } from '@shared/api/billing/invoices';
import { getLedger, recordPayment, reverseEntry, writeOff } from '@shared/api/billing/ledger';
import { PaymentType } from '@shared/enums/billing';
import { Role } from '@shared/enums/roles';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';

const server = useTestServer();

/** One invoice of 5,500 yen. */
async function billed() {
  const books = await openBooks(server);
  const stay = await books.addStay({ A: ['2026-10-01', '2026-10-10'] });
  const [invoice] = await books.close('2026-10');
  const read = ({ id }) => books.admin.data(getInvoice, { id });
  const reissue = async ({ id }, fields) =>
    read(await books.admin.data(reissueInvoice, { id, reason: '宛先の誤り', ...fields }));
  const balance = async () => (await books.admin.data(getLedger, { id: stay.payer_id })).account.balance;
  return { books, stay, invoice, read, reissue, balance };
}

test("the replacement has today's addressee, and the old lines, tax and payments", async () => {
  const { books, stay, invoice, read, reissue, balance } = await billed();
  await books.pay(stay, 2000);
  const before = await read(invoice);
  await server.db
    .updateTable('people')
    .set({ address: '新しい住所' })
    .where('id', '=', stay.user_id)
    .execute();
  expect(await books.admin.data(previewReissue, invoice)).toMatchObject({
    same_payer: { recipient_address: '新しい住所' },
    current_payer: null,
  });

  const { lines, taxes, settlements } = before;
  expect(await reissue(invoice)).toMatchObject({
    number: 2,
    recipient_address: '新しい住所',
    status: 'partly_paid',
    remaining: 3500,
    lines,
    taxes,
    settlements,
    replaces: { number: 1, reason: '宛先の誤り' },
  });
  expect(await read(invoice)).toMatchObject({
    status: 'voided',
    remaining: 0,
    recipient_address: before.recipient_address,
    settlements: [],
    replaced_by: { number: 2 },
  });
  expect(await balance()).toBe(3500);
  await books.expectSound();
});

test('what was paid follows the invoice to another payer, and so do later adjustments', async () => {
  const { books, stay, invoice, reissue, balance } = await billed();
  const payment = await books.pay(stay, 2000);
  await books.setPaymentType(stay, PaymentType.consolidated);
  expect((await books.admin.data(previewReissue, invoice)).current_payer.recipient_name).toBe(
    'さくら中央病院',
  );

  const moved = await reissue(invoice, { to_current_payer: true });
  expect(moved).toMatchObject({
    recipient_name: 'さくら中央病院',
    remaining: 3500,
    payer: { contract_id: null, balance: 3500 },
  });
  expect(await balance()).toBe(0);
  await books.expectSound();

  await books.endStay(stay, '2026-10-09');
  expect(await books.close('2026-11')).toMatchObject([{ payer_id: moved.payer.id, total: -550 }]);
  await books.admin.call(reverseEntry, { id: payment.id, reason: '入力誤り' });
  expect(await balance()).toBe(2000);
  await books.expectSound();
});

test('a write-off stays with the payer who could not pay', async () => {
  const { books, stay, invoice, read, reissue, balance } = await billed();
  await books.admin.call(writeOff, { id: (await read(invoice)).entry_id, reason: '回収不能' });
  const same = await reissue(invoice);
  expect(same.status).toBe('written_off');
  await books.setPaymentType(stay, PaymentType.consolidated);
  expect(await reissue(same, { to_current_payer: true })).toMatchObject({
    status: 'unpaid',
    remaining: 5500,
  });
  expect(await balance()).toBe(0);
  await books.expectSound();
});

test('a credit note is reissued with what it settled, or takes its credit to another payer', async () => {
  const { books, stay, invoice, read, reissue, balance } = await billed();
  await books.endStay(stay, '2026-10-07');
  const [creditNote] = await books.close('2026-11');
  const same = await reissue(creditNote);
  expect(same).toMatchObject({
    status: 'credit_note',
    total: -1650,
    settlements: [{ amount: 1650, entry: { invoice: { number: 1 } } }],
  });
  expect(await balance()).toBe(3850);
  await books.expectSound();

  await books.setPaymentType(stay, PaymentType.consolidated);
  expect((await reissue(same, { to_current_payer: true })).payer.balance).toBe(-1650);
  expect((await read(invoice)).remaining).toBe(5500);
  await books.expectSound();
});

test('an invoice is voided once, though its replacement may be voided in turn', async () => {
  const { books, stay, invoice, reissue, balance } = await billed();
  const answers = await Promise.all(
    [1, 2].map(() => books.admin.send(reissueInvoice, { id: invoice.id, reason: '誤り' })),
  );
  const [done, refused] = answers.sort((a, b) => a.status - b.status);
  expect([refused.status, refused.body.message]).toEqual([409, expect.stringContaining('00000002')]);
  expect(await reissue(done.body.data)).toMatchObject({ number: 3, status: 'unpaid' });

  const payment = {
    payer_id: stay.payer_id,
    invoice_id: invoice.id,
    amount: 1,
    paid_on: '2026-11-05',
    method: PaymentType.cash,
  };
  expect((await books.admin.send(recordPayment, payment)).body.errors).toHaveProperty('invoice_id');
  expect(await balance()).toBe(5500);
  await books.expectSound();
});

test('a consolidated invoice cannot be split between payers, and a clerk cannot reissue', async () => {
  const books = await openBooks(server);
  const consolidated = { payment_type: PaymentType.consolidated };
  const stay = await books.addStay({ A: ['2026-10-31'] }, consolidated);
  await books.addStay({ A: ['2026-10-31'] }, consolidated);
  const [{ id }] = await books.close('2026-10');
  await books.setPaymentType(stay, PaymentType.store);

  expect((await books.admin.data(previewReissue, { id })).current_payer).toBeNull();
  expect(
    (await books.admin.send(reissueInvoice, { id, reason: '誤り', to_current_payer: true })).status,
  ).toBe(422);
  const clerk = await books.company.signIn(Role.CompanyGu);
  expect((await clerk.send(reissueInvoice, { id, reason: '誤り' })).status).toBe(403);
  await books.expectSound();
});

test('the database refuses to change what was issued or posted', async () => {
  const { books, stay } = await billed();
  await books.pay(stay, 100);
  for (const table of ['invoices', 'invoice_lines', 'ledger_entries', 'allocations']) {
    for (const statement of [
      `update ${table} set company_id = company_id`,
      `delete from ${table}`,
      `truncate ${table} cascade`,
    ])
      await expect(sql.raw(statement).execute(server.db)).rejects.toThrow('are permanent');
  }
  await books.expectSound();
});
