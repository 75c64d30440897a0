import { afterAll, afterEach, describe, expect, it } from 'vitest';
import { previewClose } from '@shared/api/billing/closing';
import { takeDeposit } from '@shared/api/billing/deposits';
import { getInvoicePdf, reissueInvoice } from '@shared/api/billing/invoices';
import { updatePayer } from '@shared/api/billing/payers';
import * as arrears from '@shared/api/collection/arrears';
import { bankLines, getBankLine } from '@shared/api/collection/bank-transfers';
import * as card from '@shared/api/collection/card';
import * as debits from '@shared/api/collection/debits';
import * as mailing from '@shared/api/collection/mailing';
import { storePayments } from '@shared/api/collection/store';
import { confirmPayer, getHolds, getPayerHolds } from '@shared/api/people/holds';
import { recordDeath } from '@shared/api/stays/deaths';
import { PaymentType } from '@shared/enums/billing';
import { Role } from '@shared/enums/roles';
import { bankOf, debitResultOf, statementOf } from '@server/testing/bank-files';
import { openPayerBooks, SONS_ACCOUNT } from '@server/testing/payers';
import { hasPoppler, pagesOf } from '@server/testing/pdf-text';
import { barcodeInText, noticeFile } from '@server/testing/store-notices';
import { startStripe } from '@server/testing/stripe';
import { useTestServer } from '@server/testing/test-server';
import { startTwilio } from '@server/testing/twilio';
import { importPaymentFiles } from '@shared/api/imports/imports';

const [stripe, twilio] = [await startStripe(), await startTwilio()];
afterAll(() => stripe.stop());
afterAll(() => twilio.stop());
const server = useTestServer({
  env: { ...stripe.env, ...twilio.env, HIYORI_PUBLIC_URL: 'https://hiyori.example.test' },
});

const month = '2026-10';
const BY_DEBIT = { payment_type: PaymentType.debit, mandate: SONS_ACCOUNT };
let books;
const open = async (sonsChoices) => (books = await openPayerBooks(server, sonsChoices));
afterEach(() => books.expectSound());

const data = (endpoint, input) => books.admin.data(endpoint, input);
const textOf = async (endpoint, { id }) => pagesOf(await books.admin.call(endpoint, { id })).join('');
const mailStateOf = async ({ id }) => (await data(mailing.getInvoiceMailing, { id })).state;
const rowOf = (table, id) =>
  server.db.selectFrom(table).selectAll().where('id', '=', id).executeTakeFirstOrThrow();
const owedBy = async ({ payer_id }) =>
  (await data(arrears.getArrearsHistory, { id: payer_id })).standing.balance;
async function editPayer({ payer_id: id, ...fields }, changes) {
  await data(updatePayer, { ...fields, id, version: (await rowOf('payers', id)).version, ...changes });
}

describe('mailing', () => {
  it('posts one envelope a payer, tells a paperless one by SMS, and leads a return to the payer', async () => {
    const { son, office } = await open({ paperless: true });
    await books.company.addAccount(Role.Contractor, {
      person_id: books.ichiro.id,
      login: books.ichiro.mobile,
    });
    const invoiceOf = await books.closeOctober();
    expect(await data(mailing.planPrintRun, { month })).toMatchObject({
      invoice_count: 4,
      notified_count: 1,
    });
    expect(await mailStateOf(invoiceOf(son))).toBe('notified');
    expect((await data(mailing.findLetter, invoiceOf(son))).phone).toBe(books.ichiro.mobile);

    await data(mailing.flagReturned, { number: invoiceOf(office).number, returned_on: '2026-11-05' });
    const returned = () => data(mailing.returnedMail.page, { q: 'W01' });
    expect(await returned()).toMatchObject([
      {
        status: 'open',
        payer_code: 'W01',
        payer_id: office.payer_id,
        person_id: null,
        contract_id: null,
        customer_id: null,
      },
    ]);
    await editPayer(office, { address: '札幌市中央区大通西2' });
    expect(await returned()).toMatchObject([{ status: 'corrected' }]);
  });

  it('posts a settlement with its month, unless it was paid with the paper in hand', async () => {
    const { mother, tanaka, suzuki } = await open();
    await data(takeDeposit, {
      id: suzuki.id,
      entry_on: '2026-10-01',
      amount: 5000,
      method: PaymentType.cash,
    });
    const settled = [
      await books.settle(tanaka, { take_cash: true }),
      await books.settle(mother),
      await books.settle(suzuki),
    ];
    await books.closeOctober();
    expect(await Promise.all(settled.map(mailStateOf))).toEqual(['handed_over', 'to_print', 'to_print']);
    await data(mailing.planPrintRun, { month });
    expect(await Promise.all(settled.map(mailStateOf))).toEqual(['handed_over', 'filed', 'filed']);
  });

  it("does not take a month's other invoice for the reissue of a returned settlement", async () => {
    const { son, mother } = await open();
    const settlement = await books.settle(mother);
    await books.closeOctober();
    await data(mailing.flagReturned, { number: settlement.number, returned_on: '2026-11-05' });
    await editPayer(son, { postal_code: '1000002', address: '東京都千代田区皇居外苑1' });
    await data(reissueInvoice, { id: settlement.id, reason: '転居' });
    expect(await data(mailing.returnedMail.page)).toMatchObject([{ status: 'reissued' }]);
  });
});

it.skipIf(!hasPoppler)(
  "takes a named payer's slip at a store, and addresses an office's with 御中",
  async () => {
    const { son, office } = await open({ payment_type: PaymentType.store });
    await editPayer(office, { payment_type: PaymentType.store });
    const invoiceOf = await books.closeOctober();
    expect(await textOf(getInvoicePdf, invoiceOf(office))).not.toContain('福祉事務所様');
    const barcode = barcodeInText(await textOf(getInvoicePdf, invoiceOf(son)));
    await data(importPaymentFiles, { files: [noticeFile([['02', barcode]])] });
    expect(await data(storePayments.page, { q: 'S01' })).toMatchObject([
      { amount: 11_950, payer_id: son.payer_id, contract_no: 'S01', user_name: '佐藤 一郎' },
    ]);
    expect(await owedBy(son)).toBe(0);
  },
);

describe('debits', () => {
  it('asks once for both parents, and lists and changes the account beside those of contracts', async () => {
    const { son } = await open(BY_DEBIT);
    const bank = bankOf(books);
    const plain = await bank.addDebitStay({ A: ['2026-10-01', '2026-10-01'] });
    await books.closeOctober();
    const { file } = await bank.request(month, '2026-11-27');
    expect(await data(debits.debitItems.page, { sort: 'amount' })).toMatchObject([
      { amount: 550 },
      { contract_no: 'S01', amount: 11_950 },
    ]);
    await books.moveTo('2026-11-30');
    await bank.takeIn(debitResultOf(file, () => '0'));
    expect(await owedBy(son)).toBe(0);

    const rows = await data(debits.mandates.page);
    expect(rows).toMatchObject([
      { payer_id: son.payer_id, user_id: null, state: 'active' },
      { id: plain.id },
    ]);
    for (const filter of [{ customer_id: books.elsewhere.id }, { q: '佐藤 正治' }])
      expect(await data(debits.mandates.page, filter)).toEqual([rows[0]]);
    const payers = [...rows, rows[1]].map(({ payer_id, version }) => ({ id: payer_id, version }));
    expect(await data(debits.setMandateStatus, { payers, status: 'stopped' })).toEqual({
      done: [rows[0].id, plain.id],
      refused: [],
    });
    expect(await data(debits.mandates.page, { state: 'stopped' })).toHaveLength(2);
    expect((await books.admin.send(debits.setMandateStatus, { status: 'stopped' })).status).toBe(422);
  });

  it("debits a settlement with its month's request, which waits for the close", async () => {
    const { mother } = await open(BY_DEBIT);
    await books.settle(mother, {});
    const early = await books.admin.send(debits.requestDebits, { month, debit_on: '2026-11-27' });
    expect([early.status, early.body.message]).toEqual([409, expect.stringContaining('まだ締めていません')]);
    await books.closeOctober();
    expect((await data(debits.previewDebits, { month })).items).toMatchObject([
      { amount: 6800 },
      { amount: 5150 },
    ]);
  });

  it.skipIf(!hasPoppler)('puts a slip on a settlement that cannot be debited', async () => {
    const { mother } = await open({ ...BY_DEBIT, mandate: { ...SONS_ACCOUNT, status: 'requested' } });
    expect(barcodeInText(await textOf(getInvoicePdf, await books.settle(mother, {})))).toMatch(/006800\d$/);
  });
});

describe('bank transfers', () => {
  const transfer = (...lines) =>
    bankOf(books).takeIn(statementOf(lines.map(([name, amount]) => ({ on: '2026-11-05', name, amount }))));
  async function waiting() {
    const lines = await data(bankLines.page, { state: 'waiting' });
    return Promise.all(lines.map(async ({ id }) => (await data(getBankLine, { id })).suggestions));
  }

  it("matches by a named payer's reading, and by the name of a user whom it pays for", async () => {
    const { son, sister, office, suzuki } = await open();
    await books.closeOctober();
    await transfer(['ﾁﾕｳｵｳｸﾌｸｼｼﾞﾑｼﾖ', 1000], ['ﾀｶﾊｼ ｹｲｺ', 2750], ['ｻﾄｳ ﾏｻﾊﾙ', 11_950]);
    expect(await Promise.all([office, sister, son, suzuki].map(owedBy))).toEqual([0, 0, 0, 2750]);
  });

  it("leaves a half in the user's name to a clerk, and suggests a payer by its code", async () => {
    const { office } = await open();
    await books.closeOctober();
    await transfer(['ｽｽﾞｷ ﾄﾒ', 2750], ['W01 ｻﾂﾎﾟﾛｼｶｲｹｲｶﾝﾘｼﾔ', 1000]);
    const suggested = await waiting();
    expect(suggested).toHaveLength(2);
    expect(suggested.flat()).toContainEqual(
      expect.objectContaining({
        reasons: expect.arrayContaining(['請求先コードが一致']),
        parts: [expect.objectContaining({ payer_id: office.payer_id })],
      }),
    );
  });

  it('takes a deposit for money of the day that it came, and not of the day that it was applied', async () => {
    const { tanaka, mother, son } = await open();
    const deposit = ({ id }, entry_on, amount) =>
      data(takeDeposit, { id, entry_on, amount, method: PaymentType.transfer });
    await deposit(tanaka, '2026-10-01', 2900);
    await books.settle(tanaka);
    await deposit(mother, '2026-11-05', 3400);
    await books.settle(mother);
    await transfer(['ﾀﾅｶ ｳﾒ', 2900], ['ｻﾄｳ ｲﾁﾛｳ', 3400]);
    expect([await owedBy(tanaka), await owedBy(son)]).toEqual([0, 3400]);
    expect((await waiting())[0][0].cautions).toEqual([expect.stringContaining('3,400円の入金が登録済み')]);
  });
});

it('takes a card from a named payer with a page, and gives one without the link to pay by', async () => {
  const { sister, son, keiko } = await open({ payment_type: PaymentType.card, person_id: null });
  server.app.settings.stripe.companyId = books.company.id;
  await editPayer(sister, { payment_type: PaymentType.card });
  const invoiceOf = await books.closeOctober();
  if (hasPoppler) {
    expect(await textOf(getInvoicePdf, invoiceOf(son))).toContain('https://hiyori.example.test/pay/');
    expect(await textOf(getInvoicePdf, invoiceOf(sister))).toContain('お支払方法クレジットカード');
  }
  const phone = await books.company.signIn(Role.Contractor, { person_id: keiko.id });
  expect((await phone.data(card.getCardBill)).items).toMatchObject([
    { user_name: '高橋 恵子', amount: 2750 },
  ]);
  const { id, url } = await phone.data(card.startCheckout, { amount: 2750 });
  stripe.pay(url);
  await phone.data(card.checkCheckout, { id });
  expect([await owedBy(sister), await owedBy(books.suzuki)]).toEqual([0, 2750]);
});

describe('reminders', () => {
  it('sends one a payer, in words that suit it', async () => {
    const { son, office, ichiro } = await open();
    await books.closeOctober();
    await books.moveTo('2027-01-10');
    const bySms = await data(arrears.previewReminders, { channel: 'sms' });
    expect(bySms.ready.filter(({ payer }) => payer.id === son.payer_id)).toMatchObject([
      { amount: 11_950, destination: expect.stringContaining(ichiro.mobile.slice(-4)) },
    ]);
    expect(bySms.left_out.find(({ payer }) => payer.id === office.payer_id).reason).toBe('no_mobile');

    const letterTo = async ({ payer_id }) =>
      textOf(
        arrears.getReminderPdf,
        await data(arrears.sendReminders, { channel: 'letter', payer_ids: [payer_id] }),
      );
    if (!hasPoppler) return;
    const [his, theirs] = [await letterTo(son), await letterTo(office)];
    expect(his).toMatch(/佐藤一郎様.*ご利用者佐藤花子様、佐藤正治様/);
    expect(barcodeInText(his)).toMatch(/011950\d$/);
    expect(theirs).toMatch(/中央区福祉事務所御中.*お支払いの予定日/);
    expect(barcodeInText(theirs)).toBeNull();
  });

  it("tells a settlement from its month's other invoice, even once it is reissued", async () => {
    const { son, mother } = await open();
    const settlement = await books.settle(mother);
    await books.moveTo('2027-01-10');
    await data(arrears.sendReminders, { channel: 'letter', payer_ids: [son.payer_id] });
    const stage = async () => (await data(arrears.getArrearsHistory, { id: son.payer_id })).standing.stage;
    await books.closeOctober();
    await books.moveTo('2027-01-11');
    const { id } = await data(reissueInvoice, { id: settlement.id, reason: '宛名の訂正' });
    expect(await stage()).toBe(1);

    // The reissue is now the newer of the two, and the payment still answers the reminder.
    await books.pay(son, 6800, { paid_on: '2027-01-11' });
    expect(await mailStateOf({ id })).toBe('to_print');
    expect([await stage(), await owedBy(son)]).toEqual([0, 5150]);
  });
});

describe('a death', () => {
  const die = async (id) =>
    data(recordDeath, { id, version: (await rowOf('people', id)).version, died_on: '2026-11-01' });
  const holdsOn = ({ payer_id }) => data(getPayerHolds, { id: payer_id });
  const confirm = ({ contract_id: id, contract_version: version }, stop_debit) =>
    books.admin.send(confirmPayer, { id, version, note: '電話で確認', stop_debit });

  it('holds whoever of the family pays a part, and not a welfare office, until it is confirmed', async () => {
    const { son, sister, office, father, suzuki, tanaka } = await open(BY_DEBIT);
    const invoiceOf = await books.closeOctober();
    for (const { user_id } of [father, suzuki, tanaka]) await die(user_id);
    const states = () => Promise.all([son, sister, office].map((payer) => mailStateOf(invoiceOf(payer))));
    expect(await states()).toEqual(['on_hold', 'on_hold', 'to_print']);
    expect((await data(debits.previewDebits, { month })).left_out).toMatchObject([{ why: 'on_hold' }]);
    expect(await holdsOn(office)).toEqual({ holds: [], payers: [] });
    expect((await holdsOn(sister)).holds).toMatchObject([{ payer_died: true, others: ['高橋 恵子'] }]);

    const [hold] = (await holdsOn(son)).holds;
    expect(hold).toMatchObject({
      contract_id: father.id,
      payer_name: '佐藤 一郎',
      debit_holder: SONS_ACCOUNT.holder,
    });
    expect((await confirm(hold)).status).toBe(200);
    expect(await states()).toEqual(['to_print', 'on_hold', 'to_print']);
    expect((await data(debits.previewDebits, { month })).count).toBe(1);
  });

  it("of a named payer's person holds that payer alone, in sight, until it is made over", async () => {
    const { sister, suzuki, keiko } = await open();
    await die(keiko.id);
    expect(JSON.stringify(await data(previewClose, { month }))).toContain('請求先 高橋 恵子 2026/11/01 死亡');
    const invoiceOf = await books.closeOctober();
    expect([await mailStateOf(invoiceOf(sister)), await mailStateOf(invoiceOf(suzuki))]).toEqual([
      'on_hold',
      'to_print',
    ]);
    for (const seen of [await data(getHolds, { id: keiko.id }), await holdsOn(sister)])
      expect(seen).toMatchObject({ holds: [], payers: [{ code: 'F01' }] });
    await editPayer(sister, { name: '高橋 健', person_id: null });
    expect(await mailStateOf(invoiceOf(sister))).toBe('to_print');
  });

  it("of the contractor stops that person's account, and not that of a sibling who pays", async () => {
    const { son, sister, ichiro, mother } = await open();
    await editPayer(sister, { ...BY_DEBIT, mandate: { ...SONS_ACCOUNT, account_number: '7777777' } });
    await books.company.insert('mandates', { ...SONS_ACCOUNT, payer_id: mother.payer_id });
    await server.db
      .updateTable('contracts')
      .set({ main_payer_id: sister.payer_id })
      .where('id', '=', mother.id)
      .execute();
    await die(ichiro.id);
    const [fathers] = (await holdsOn(son)).holds;
    expect(fathers).toMatchObject({ payer_died: true, contractor_died: true });
    expect((await confirm(fathers)).status).toBe(409);
    expect((await confirm((await holdsOn(sister)).holds[0])).status).toBe(200);
    expect(await data(debits.mandates.page)).toMatchObject([
      { id: mother.id, state: 'stopped' },
      { contract_no: 'F01', state: 'active' },
    ]);
  });
});
