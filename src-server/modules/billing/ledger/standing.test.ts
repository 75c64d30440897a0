// Everyone who asks how an invoice will be collected, or whether it is overdue, gets one answer.
import { beforeEach, expect, it } from 'vitest';
import { logIn } from '@shared/api/office/access';
import { getAgeing } from '@shared/api/collection/arrears';
import { getInvoice, invoices } from '@shared/api/billing/invoices';
import { getLedger } from '@shared/api/billing/ledger';
import { previewDebits } from '@shared/api/collection/debits';
import { fetchPrintFile, getPrintRun, planPrintRun } from '@shared/api/collection/mailing';
import { previewNotice } from '@shared/api/messages/notices';
import { getOwnInvoice } from '@shared/api/families/personal-bills';
import { getDashboard } from '@shared/api/reports/reports';
import { saveStoreSettings } from '@shared/api/collection/store';
import { PaymentType } from '@shared/enums/billing';
import { bankOf, debitResultOf } from '@server/testing/bank-files';
import { pagesOf } from '@server/testing/pdf-text';
import { AGENT } from '@server/testing/store-notices';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';

const server = useTestServer();
const month = '2026-10';
const USE = { A: ['2026-10-01', '2026-10-10'] };
let books, bank, stay, invoice, family;

beforeEach(async () => {
  books = await openBooks(server);
  bank = bankOf(books);
  await bank.setUp();
  await books.admin.call(saveStoreSettings, AGENT);
  stay = await bank.addDebitStay(USE);
  [invoice] = await books.close(month);
  family = await books.company.addAccount(40, { person_id: stay.user_id });
});

async function ownInvoice() {
  const client = server.visitor();
  await client.call(logIn, family.credentials);
  return client.data(getOwnInvoice, { id: invoice.id });
}

async function collection() {
  const notice = await books.admin.data(previewNotice, {
    kind: 'payment_due',
    channel: 'sms',
    month,
    body: '期限です',
  });
  return {
    told: (await ownInvoice()).pay_by,
    debited: (await books.admin.data(previewDebits, { month, debit_on: '2026-11-27' })).count === 1,
    noticeLeftOut: JSON.stringify(notice).includes('"debit"'),
    post: (await books.admin.data(getPrintRun, { month })).states[0].state,
  };
}

async function post() {
  await books.admin.call(planPrintRun, { month });
  const { files } = await books.admin.data(getPrintRun, { month });
  await books.admin.call(fetchPrintFile, { id: files.at(-1).id });
}

it.each([PaymentType.store, PaymentType.transfer])(
  'tells a family that leaves direct debit for %i how to pay, on a new paper too',
  async (method) => {
    await post();
    expect(await collection()).toEqual({
      told: PaymentType.debit,
      debited: true,
      noticeLeftOut: true,
      post: 'filed',
    });
    await books.setPaymentType(stay, method);
    expect(await collection()).toEqual({
      told: method,
      debited: false,
      noticeLeftOut: false,
      post: 'to_print',
    });
    await post();
    expect((await collection()).post).toBe('filed');

    const [first] = (await books.admin.data(getPrintRun, { month })).files;
    const [reprint] = pagesOf(await books.admin.call(fetchPrintFile, { id: first.id }));
    expect(reprint).toContain('印刷する請求書はありません');
  },
);

it('promises no debit for an invoice that the request left out, or that fell due with none', async () => {
  await books.moveTo('2026-12-01');
  expect(await ownInvoice()).toMatchObject({ pay_by: PaymentType.store, overdue: true });

  const unwritable = await bank.addDebitStay({ A: ['2026-11-01', '2026-11-02'] }, { holder: '漢字' });
  await bank.addDebitStay({ A: ['2026-11-01', '2026-11-02'] });
  [invoice] = await books.close('2026-11');
  family = await books.company.addAccount(40, { person_id: unwritable.user_id });
  await bank.request('2026-11', '2026-12-28');
  expect(await ownInvoice()).toMatchObject({ pay_by: PaymentType.store, overdue: false });
});

it('calls nothing overdue while its debit is out, on any screen', async () => {
  async function overdue() {
    const { admin } = books;
    return [
      (await ownInvoice()).overdue,
      (await admin.data(getInvoice, { id: invoice.id })).overdue,
      (await admin.data(invoices.page, { overdue: true })).length > 0,
      (await admin.data(getLedger, { id: stay.payer_id })).account.overdue_amount > 0,
      (await admin.data(getAgeing, {}))[0].amount > 0,
      (await admin.data(getDashboard, {})).books.overdue.amount > 0,
    ];
  }
  const { file } = await bank.request(month, '2026-11-27');
  await books.moveTo('2026-12-10');
  await books.pay(stay, 500, { method: PaymentType.cash });
  expect(await overdue()).toEqual(Array(6).fill(false));
  expect((await books.admin.data(getDashboard, {})).books).toMatchObject({
    debit_results: 1,
    overdue: { count: 0 },
  });
  await books.expectSound();

  await bank.takeIn(debitResultOf(file, () => '1'));
  expect(await overdue()).toEqual(Array(6).fill(true));
  await books.expectSound();
});
