// Money goes to what it was asked for, by whichever route it comes, before it repays a write-off.
import { beforeEach, expect, it } from 'vitest';
import { sendReminders } from '@shared/api/collection/arrears';
import { bankLines, matchBankLine } from '@shared/api/collection/bank-transfers';
import { importFiles } from '@shared/api/imports/imports';
import { writeOff } from '@shared/api/billing/ledger';
import { bankOf, statementOf } from '@server/testing/bank-files';
import { csv } from '@server/testing/importing';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';

const server = useTestServer();
const paid_on = '2027-01-10';
let books, stay, october;

const debts = () =>
  server.db
    .selectFrom('ledger_entries')
    .leftJoin('open_items', 'entry_id', 'id')
    .select(['id', 'remaining'])
    .where('ledger_entries.payer_id', '=', stay.payer_id)
    .where('kind', 'in', ['invoice', 'opening'])
    .orderBy('id')
    .execute();
const open = async () => (await debts()).map(({ remaining }) => remaining ?? 0);
const giveUpOctober = async (amount) =>
  books.admin.call(writeOff, { id: (await debts())[0].id, amount, reason: '所在不明' });
const remind = () => books.admin.call(sendReminders, { channel: 'letter', payer_ids: [stay.payer_id] });
const load = (...lines) => books.admin.call(importFiles, { files: [csv('money.csv', ...lines)] });

// 5,500 yen for October, and 1,100 for November.
beforeEach(async () => {
  books = await openBooks(server);
  stay = await books.addStay({ A: ['2026-10-22', '2026-11-02'] });
  [october] = await books.close('2026-10');
  await books.close('2026-11');
  await books.moveTo(paid_on);
});

it.each([
  ['typed in', () => books.pay(stay, 1_100, { paid_on }), 0],
  ['paid in part', () => books.pay(stay, 600, { paid_on }), 500],
  ['imported', () => load('入金番号,契約番号,入金日,入金額', `P1,K001,${paid_on},1100`), 0],
  [
    'for the invoice that was given up',
    () => books.pay(stay, 5_500, { paid_on, invoice_id: october.id }),
    1_100,
  ],
])('after a reminder, money that is %s pays what it was meant for', async (_, pay, left) => {
  await giveUpOctober();
  await remind();
  await pay();
  expect(await open()).toEqual([0, left]);
  await books.expectSound();
});

it('leaves a part that was written off alone until all else is paid', async () => {
  await giveUpOctober(500);
  await books.pay(stay, 6_100, { paid_on });
  expect(await open()).toEqual([0, 0]);
  expect((await books.pay(stay, 700, { paid_on })).balance).toBe(-200);
  await books.expectSound();
});

it('pays an opening balance that a transfer is matched to', async () => {
  await load('契約番号,基準日,繰越残高', 'K001,2026/9/30,3000');
  await giveUpOctober();
  await bankOf(books).takeIn(statementOf([{ on: paid_on, name: 'ﾀﾞﾚｶ', amount: 3_000 }]));
  const [{ id }] = await books.admin.data(bankLines.page, {});
  const part = { payer_id: stay.payer_id, debt_id: (await debts())[2].id, amount: 3_000 };
  await books.admin.call(matchBankLine, { id, parts: [part] });
  expect(await open()).toEqual([0, 1_100, 0]);
  await books.expectSound();
});

it('lets the exact amount of an open invoice pay it, with no reminder to say so', async () => {
  await giveUpOctober();
  await load('入金番号,契約番号,入金日,入金額', `P1,K001,${paid_on},1100`);
  expect(await open()).toEqual([0, 0]);
  await books.expectSound();
});
