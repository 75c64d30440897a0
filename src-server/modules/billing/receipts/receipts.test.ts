import { beforeEach, describe, expect, it } from 'vitest';
import { logIn } from '@shared/api/office/access';
import { bankLines, matchBankLine } from '@shared/api/collection/bank-transfers';
import { reissueInvoice } from '@shared/api/billing/invoices';
import { changeContractor } from '@shared/api/stays/contracts';
import { reverseEntry } from '@shared/api/billing/ledger';
import { getOwnInvoice } from '@shared/api/families/personal-bills';
import { issueReceipt, listReceipts } from '@shared/api/billing/receipts';
import { PaymentType } from '@shared/enums/billing';
import { Role } from '@shared/enums/roles';
import { bankOf, debitResultOf, statementOf } from '@server/testing/bank-files';
import { hasPoppler, pagesOf } from '@server/testing/pdf-text';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';

const server = useTestServer();
const TEN_DAYS = { A: ['2026-10-01', '2026-10-10'] };
let books;
beforeEach(async () => {
  books = await openBooks(server);
});

const receiptsOf = ({ id }) => books.admin.data(listReceipts, { id });
const available = async (invoice) =>
  (await receiptsOf(invoice)).available.map(({ name, amount }) => [name, amount]);
const print = async ({ id }) => pagesOf(await books.admin.call(issueReceipt, { id })).join('');
async function handOver({ id, version }) {
  const contractor = { name: '佐藤 次郎', kana: 'サトウ ジロウ' };
  await books.admin.call(changeContractor, { id, version, relationship: 3, contractor, reason: '交代' });
}

describe('after a change of contractor', () => {
  it('money paid before it is the old one’s, though it is entered afterwards', async () => {
    const stay = await books.addStay(TEN_DAYS);
    const [invoice] = await books.close('2026-10');
    await books.moveTo('2026-11-12');
    await handOver(stay);
    await books.pay(stay, 5_000, { paid_on: '2026-11-10' });
    await books.pay(stay, 500, { paid_on: '2026-11-12' });
    expect(await available(invoice)).toEqual([
      ['佐藤 花子', 5_000],
      ['佐藤 次郎', 500],
    ]);
  });

  it('a debit that was already out is the old one’s', async () => {
    const bank = bankOf(books);
    await bank.setUp();
    const stay = await bank.addDebitStay(TEN_DAYS);
    const [invoice] = await books.close('2026-10');
    const { file } = await bank.request('2026-10', '2026-11-27');
    await books.moveTo('2026-11-20');
    await handOver(stay);
    await books.moveTo('2026-11-30');
    await bank.takeIn(debitResultOf(file));
    expect(await available(invoice)).toEqual([['佐藤 花子', 5_500]]);
  });
});

describe.skipIf(!hasPoppler)('a receipt', () => {
  it('is void once its payment is reversed, even when the same sum is paid again', async () => {
    const stay = await books.addStay(TEN_DAYS);
    const [invoice] = await books.close('2026-10');
    const { id } = await books.pay(stay, 5_500);
    await print(invoice);
    await books.admin.call(reverseEntry, { id, reason: '別の方の入金' });
    await books.pay(stay, 5_500, { method: PaymentType.cash });
    expect(await print(invoice)).toMatch(/00000001-1）は、入金の訂正により無効/);
    await print(invoice);
    expect((await receiptsOf(invoice)).issued.map(({ state }) => state)).toEqual([
      'void',
      'replaced',
      'valid',
    ]);

    const phone = server.visitor();
    const account = await books.company.addAccount(Role.Contractor, { person_id: stay.user_id });
    await phone.call(logIn, account.credentials);
    expect((await phone.data(getOwnInvoice, { id: invoice.id })).void_receipts).toEqual(['00000001-1']);
  });

  it('can be had from a paid invoice that was reissued, and stays with whoever paid', async () => {
    const stay = await books.addStay(TEN_DAYS);
    const [first] = await books.close('2026-10');
    await books.pay(stay, 5_500);
    const second = await books.admin.data(reissueInvoice, { id: first.id, reason: '宛名' });
    expect(await print(first)).toMatch(/佐藤花子様.*（税込）5,500円.*請求書番号00000002/);

    await books.setPaymentType(stay, PaymentType.consolidated);
    const third = await books.admin.data(reissueInvoice, {
      ...second,
      to_current_payer: true,
      reason: '法人へ',
    });
    expect(await receiptsOf(third)).toMatchObject({ available: [], paid_by_another: 5_500 });
    expect(await available(first)).toEqual([['佐藤 花子', 5_500]]);
    expect((await receiptsOf(second)).issued).toMatchObject([{ state: 'valid' }]);
  });

  it('does not call a payment less the transfer fee a part', async () => {
    const { payer_id } = await books.addStay(TEN_DAYS);
    const [invoice] = await books.close('2026-10');
    await bankOf(books).takeIn(statementOf([{ on: '2026-11-05', name: 'ﾀﾞﾚｶ', amount: 5_060 }]));
    const [line] = await books.admin.data(bankLines.page, {});
    const debt = await server.db
      .selectFrom('ledger_entries')
      .select('id')
      .where('invoice_id', '=', invoice.id)
      .executeTakeFirst();
    const parts = [{ payer_id, debt_id: debt.id, amount: 5_060, fee: 440 }];
    await books.admin.call(matchBankLine, { id: line.id, version: line.version, parts });
    const text = await print(invoice);
    expect(text).toMatch(/（税込）5,060円.*5,500円のうち、振込手数料440円は弊社が負担/);
    expect(text).not.toContain('一部');
  });
});
