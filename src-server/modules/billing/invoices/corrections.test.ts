import { expect, it } from 'vitest';
import { sendReminders } from '@shared/api/collection/arrears';
import { bankLines, getBankLine } from '@shared/api/collection/bank-transfers';
import { getInvoice, reissueInvoice } from '@shared/api/billing/invoices';
import { closeMonth, previewClose } from '@shared/api/billing/closing';
import { writeOff } from '@shared/api/billing/ledger';
import { systemActor } from '@server/core/actor';
import { bankOf, statementOf } from '@server/testing/bank-files';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';
import { postPayments } from '@server/modules/collection/store/post-payments';

const server = useTestServer();

/** 5,500 yen for October, and 1,100 for November. */
async function owing() {
  const books = await openBooks(server);
  const stay = await books.addStay({ A: ['2026-10-22', '2026-11-02'] });
  const [october] = await books.close('2026-10');
  const { id } = await server.db
    .selectFrom('ledger_entries')
    .select('id')
    .where('invoice_id', '=', october.id)
    .executeTakeFirstOrThrow();
  return { books, stay, october, id, read: (invoice) => books.admin.data(getInvoice, { id: invoice.id }) };
}

it('writes off a part, and nothing for a field that it does not know', async () => {
  const { books, october, id, read } = await owing();
  const post = (path, body) =>
    books.admin.request(path, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
  const misspelt = await post(`/api/ledger-entries/${id}/write-off`, { ammount: 500, reason: '端数' });
  expect([misspelt.status, Object.keys((await misspelt.json()).errors)]).toEqual([422, ['ammount']]);
  const nested = await post('/api/contracts/1/changes', {
    change: { kind: 'absence', departed_on: '2026-10-23', return_on: '2026-10-25' },
  });
  expect(Object.keys((await nested.json()).errors)).toEqual(['change.return_on']);

  expect((await books.admin.send(writeOff, { id, amount: 5_501, reason: '端数' })).status).toBe(422);
  await books.admin.call(writeOff, { id, amount: 500, reason: '端数' });
  expect((await read(october)).remaining).toBe(5_000);
  await books.expectSound();
});

it("gives a reminder's money to what it listed, and says when a transfer would repay a write-off", async () => {
  const { books, stay, october, id, read } = await owing();
  const [november] = await books.close('2026-11');
  await books.moveTo('2027-01-10');
  await books.admin.call(writeOff, { id, reason: '所在不明' });
  await books.admin.call(sendReminders, { channel: 'letter', payer_ids: [stay.payer_id] });
  const from = (table) => server.db.selectFrom(table).where('company_id', '=', books.company.id);
  const ctx = {
    db: server.db,
    companyId: books.company.id,
    actor: systemActor(books.company.id, '本社'),
    from,
  };
  await postPayments(ctx, [
    [
      { id: 0, amount: 1_100, paid_on: '2027-01-10' },
      { payer_id: stay.payer_id, invoice_id: null },
    ],
  ]);
  expect([(await read(october)).status, (await read(november)).status]).toEqual(['written_off', 'paid']);

  await bankOf(books).takeIn(statementOf([{ on: '2027-01-10', name: 'ｻﾄｳ ﾊﾅｺ', amount: 3_000 }]));
  const [line] = await books.admin.data(bankLines.page, {});
  expect((await books.admin.data(getBankLine, line)).suggestions[0].parts).toMatchObject([
    { debt_label: '貸倒の回収' },
  ]);
});

it('keeps an overdue invoice in arrears when it is reissued', async () => {
  const { books, october, read } = await owing();
  await books.moveTo('2026-12-10');
  expect(
    await read(await books.admin.data(reissueInvoice, { id: october.id, reason: '宛名' })),
  ).toMatchObject({ overdue: true });
});

it('closes nothing if an entry came after the confirmation', async () => {
  const { books, stay } = await owing();
  await books.moveTo('2026-12-05');
  const confirm = async () => ({
    month: '2026-11',
    confirmed: await books.admin.data(previewClose, { month: '2026-11' }),
  });
  const early = await confirm();
  await books.endStay(stay, '2026-11-03');
  expect((await books.admin.send(closeMonth, early)).status).toBe(409);
  expect(await books.admin.data(closeMonth, await confirm())).toMatchObject({
    total: 1_650,
    already_closed: false,
  });
  await books.expectSound();
});
