import { afterAll, expect, it } from 'vitest';
import * as api from '@shared/api/collection/arrears';
import * as deferrals from '@shared/api/collection/deferrals';
import { reissueInvoice } from '@shared/api/billing/invoices';
import { importFiles } from '@shared/api/imports/imports';
import { reverseEntry } from '@shared/api/billing/ledger';
import { getOwnBills } from '@shared/api/families/personal-bills';
import { getDashboard } from '@shared/api/reports/reports';
import { saveStoreSettings } from '@shared/api/collection/store';
import { Role } from '@shared/enums/roles';
import { runJob } from '@server/core/job';
import { eventually } from '@server/testing/eventually';
import { exampleFiles } from '@server/testing/examples';
import { unnamedInLog } from '@server/testing/log-words';
import { hasPoppler, pagesOf } from '@server/testing/pdf-text';
import { AGENT, barcodeInText } from '@server/testing/store-notices';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';
import { startTwilio } from '@server/testing/twilio';
import { deliverSms } from '@server/modules/office/outbox/delivery-jobs';
import { postAll } from '@server/modules/billing/ledger/book-store';
import { targetIn } from '@server/modules/billing/slips/barcode';

const twilio = await startTwilio();
afterAll(() => twilio.stop());
const server = useTestServer({ env: twilio.env });

/** Stays of 5,500 yen in October, due on 30 November. */
async function billed(count, profile) {
  const books = await openBooks(server, profile);
  const stays = [];
  while (stays.length < count) stays.push(await books.addStay({ A: ['2026-10-01', '2026-10-10'] }));
  const invoices = await books.close('2026-10');
  const ids = (payers) => payers.map(({ payer_id }) => payer_id);
  return Object.assign(books, {
    stays,
    invoices,
    list: async (query) => (await books.admin.call(api.arrears.page, query)).data,
    preview: (query) => books.admin.data(api.previewReminders, { channel: 'letter', ...query }),
    remind: (payers, channel = 'letter') =>
      books.admin.send(api.sendReminders, { channel, payer_ids: ids(payers) }),
    history: ({ payer_id }) => books.admin.data(api.getArrearsHistory, { id: payer_id }),
    post: ({ payer_id }, amount, due_on) =>
      postAll({ db: server.db, companyId: books.company.id }, [
        { payer_id, kind: 'opening', amount, entry_on: due_on, due_on },
      ]),
  });
}

const setUser = ({ user_id }, fields) =>
  server.db.updateTable('people').set(fields).where('id', '=', user_id).execute();

async function debit({ company }, stay, status) {
  const debt = await server.db
    .selectFrom('ledger_entries')
    .selectAll()
    .where('payer_id', '=', stay.payer_id)
    .executeTakeFirstOrThrow();
  const request = await company.insert('debit_requests', {
    ...{ month: '2026-10', debit_on: '2026-11-27', collector_code: String(stay.id).padStart(10, '0') },
    ...{ created_at: new Date(0), status: 'out', file: Buffer.from(String(stay.id)) },
  });
  await company.insert('debit_items', {
    ...{
      request_id: request.id,
      debtor_id: stay.payer_id,
      invoice_id: debt.invoice_id,
      payer_id: stay.payer_id,
    },
    ...{ debt_id: debt.id, customer_no: '1', holder: 'SATO', new_code: 1, amount: 5_500, status },
    ...{ bank_code: '0001', branch_code: '001', account_type: 1, account_number: '1234567' },
    result_code: status === 'failed' ? '1' : null,
  });
}

it('ages debts to the day, with totals that equal their lists and the dashboard', async () => {
  const books = await billed(3);
  const [old, failed] = books.stays;
  await debit(books, failed, 'failed');
  await books.moveTo('2026-11-30');
  // 1, 30, 31, 60, 61, 90 and 91 days past due.
  for (const [index, day] of ['11-29', '10-31', '10-30', '10-01', '09-30', '09-01', '08-31'].entries())
    await books.post(old, 2 ** index, `2026-${day}`);

  expect(await books.list()).toMatchObject([
    {
      id: old.payer_id,
      ages: { up_to_30: 3, up_to_60: 12, up_to_90: 48, over_90: 64, overdue: 127, early: 0 },
    },
    { id: failed.payer_id, ages: { overdue: 0, early: 5_500 }, debit_failure: '資金不足' },
  ]);
  expect((await books.list({ debit_failed: true })).map(({ id }) => id)).toEqual([failed.payer_id]);
  const [notice] = (await books.preview({ payer_id: failed.payer_id })).ready;
  expect(notice.text).toContain('お引き落としができませんでした');

  for (const [day, overdue] of [
    ['2026-11-30', { count: 1, amount: 127 }],
    ['2026-12-01', { count: 3, amount: 16_627 }],
  ]) {
    await books.moveTo(day);
    const totals = await books.admin.data(api.getAgeing);
    for (const { age, payers, amount } of totals) {
      const rows = await books.list({ age, sort: '-overdue_amount' });
      expect([rows.length, rows.reduce((sum, { ages }) => sum + ages[age], 0)]).toEqual([payers, amount]);
    }
    expect(totals[0]).toEqual({ age: 'overdue', payers: overdue.count, amount: overdue.amount });
    expect((await books.admin.data(getDashboard)).books.overdue).toEqual(overdue);
  }
  for (const [sort, keyOf] of Object.entries({
    overdue_amount: (row) => row.overdue_amount,
    contract_no: (row) => Number(row.contract_no.slice(1)),
  })) {
    const keys = (await books.list({ sort: `-${sort}` })).map(keyOf);
    expect(keys).toHaveLength(3);
    expect(keys).toEqual(keys.toSorted((a, b) => b - a));
  }
  expect(String(await books.admin.call(api.arrears.csv, { q: 'K002' }))).toMatch(
    /K002.*5500.*資金不足.*未督促/,
  );
});

it('keeps a reissued invoice in arrears when its due date is kept', async () => {
  const books = await billed(2);
  await books.moveTo('2027-02-15');
  for (const [index, { id }] of books.invoices.entries())
    await books.admin.call(reissueInvoice, { id, keep_due_date: index === 0, reason: '住所の訂正' });
  expect(await books.list()).toMatchObject([{ id: books.stays[0].payer_id, ages: { up_to_90: 5_500 } }]);
  await books.expectSound();
});

it('tells a family of a debit that is out or failed, and calls only the failed one overdue', async () => {
  const books = await billed(2);
  const [out, failed] = books.stays;
  await debit(books, out, 'out');
  await debit(books, failed, 'failed');
  await books.moveTo('2026-12-01');
  async function debtsOf({ user_id }) {
    const family = await books.company.signIn(Role.Contractor, { person_id: user_id });
    return (await family.data(getOwnBills))[0].debts;
  }
  expect(await debtsOf(out)).toMatchObject([{ overdue: false, debit_on: '2026-11-27', debit_failure: null }]);
  expect(await debtsOf(failed)).toMatchObject([{ overdue: true, debit_on: null, debit_failure: '資金不足' }]);
});

it('goes through the stages with gaps, across a reissue, and starts again after payment', async () => {
  const books = await billed(1);
  const [stay] = books.stays;
  const remindOn = async (day) => {
    await books.moveTo(day);
    return (await books.remind([stay])).status;
  };
  expect(await remindOn('2026-11-30')).toBe(409);
  await books.moveTo('2026-12-01');
  expect(await books.list({ stage: 0 })).toHaveLength(1);
  const clicks = await Promise.all([books.remind([stay]), books.remind([stay])]);
  expect(clicks.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect(await remindOn('2026-12-14')).toBe(409);
  expect(await remindOn('2026-12-15')).toBe(200);
  await books.admin.call(reissueInvoice, { id: books.invoices[0].id, reason: '宛名の訂正' });
  expect(await remindOn('2027-02-15')).toBe(200);
  expect(await books.list({ stage: 3 })).toHaveLength(1);
  expect(await books.list({ stage: 0 })).toEqual([]);
  expect(await remindOn('2027-03-16')).toBe(409);
  expect(await remindOn('2027-03-17')).toBe(200);

  await books.pay(stay, 5_500);
  await books.post(stay, 700, '2027-03-01');
  expect(await remindOn('2027-03-18')).toBe(200);
  const { reminders } = await books.history(stay);
  expect(reminders.map(({ stage, amount }) => [stage, amount])).toEqual([
    [1, 700],
    [3, 5_500],
    [3, 5_500],
    [2, 5_500],
    [1, 5_500],
  ]);
});

it('says who is left out and why, and checks again when sending', async () => {
  const books = await billed(8);
  const [held, dead, out, promised, homeless, paysLate, heldLate, plain] = books.stays;
  await books.moveTo('2026-12-01');
  await books.admin.call(deferrals.holdReminders, {
    id: held.payer_id,
    reason: '相談中',
    until_on: '2026-12-10',
  });
  await setUser(dead, { died_on: '2026-11-20' });
  await debit(books, out, 'out');
  await books.admin.call(deferrals.recordPromise, {
    id: promised.payer_id,
    promised_on: '2026-12-07',
    amount: 5_500,
  });
  await setUser(homeless, { address: null });

  const reasons = async (query) => (await books.preview(query)).left_out.map(({ reason }) => reason);
  expect(await reasons()).toEqual(['held', 'death', 'promised', 'no_address']);
  expect(await reasons({ channel: 'sms', payer_id: plain.payer_id })).toEqual(['no_mobile']);
  const { sms } = server.app.settings;
  server.app.settings.sms = null;
  expect(await reasons({ channel: 'sms', payer_id: plain.payer_id })).toEqual(['no_provider']);
  server.app.settings.sms = sms;
  expect(await books.list({ hold: 'held' })).toHaveLength(2);

  await books.pay(paysLate, 5_500);
  await books.admin.call(deferrals.holdReminders, { id: heldLate.payer_id, reason: '請求内容の確認' });
  expect((await books.remind(books.stays)).body.data).toMatchObject({ sent: 1, left_out: 7 });
  expect((await books.admin.call(api.reminders.page)).data).toMatchObject([
    { payer: { id: plain.payer_id } },
  ]);

  await books.admin.call(deferrals.releaseHold, { id: heldLate.payer_id, reason: '確認済み' });
  await books.moveTo('2026-12-10');
  expect(await reasons()).toEqual(['held', 'death', 'promised', 'no_address', 'too_soon']);
  await books.moveTo('2026-12-11');
  expect(await reasons()).toEqual(['death', 'no_address', 'too_soon']);

  const { id: invoice_id, recipient_name, recipient_postal_code, recipient_address } = books.invoices[0];
  const addressee = { recipient_name, recipient_postal_code, recipient_address };
  await books.company.insert('returned_mail', { invoice_id, ...addressee, returned_on: '2026-12-11' });
  expect(await reasons({ payer_id: held.payer_id })).toEqual(['returned']);
});

it.skipIf(!hasPoppler)('writes to the present addressee, and prints the same letter later', async () => {
  const books = await billed(3, { bank_account: 'みほん銀行 本店 普通 7654321' });
  const [first, second, large] = books.stays;
  await books.moveTo('2026-12-01');
  await books.admin.call(saveStoreSettings, AGENT);
  await setUser(first, { address: '北海道小樽市港町5-4' });
  await books.pay(first, 500);
  await books.post(large, 300_000, '2026-08-31');
  const { id } = (await books.remind([first, second, large])).body.data;
  const print = async (whole_run) => pagesOf(await books.admin.call(api.getReminderPdf, { id, whole_run }));

  const pages = await print(true);
  expect(pages).toHaveLength(3);
  expect(pages[0]).toMatch(/小樽市港町5-4.*2026年10月分（請求書番号00000001）2026年11月30日5,000円/);
  const barcode = barcodeInText(pages[0]);
  expect([targetIn(barcode, AGENT), barcode[29], barcode.slice(37, 43)]).toEqual([
    { kind: 'payer', number: first.payer_id },
    '1',
    '005000',
  ]);
  expect(barcodeInText(pages[2])).toBeNull();
  expect(pages[2]).toMatch(/305,500円.*7654321.*以前からの繰越残高/);

  await setUser(first, { address: '北海道函館市1-1' });
  await books.moveTo('2027-01-10');
  expect(await print(false)).toEqual([pages[0]]);
  await books.pay(first, 5_000);
  const [copy] = await print(false);
  expect([copy, barcodeInText(copy)]).toEqual([expect.stringContaining('【控え】'), null]);
});

it('sends an SMS by day only, naming nobody, and does not count one that never went', async () => {
  const books = await billed(2);
  const [stay, unlucky] = books.stays;
  await setUser(stay, { mobile: '09011112222' });
  await setUser(unlucky, { mobile: '09033334444' });
  for (const time of ['08:59', '20:00']) {
    await books.moveTo(`2026-12-01 ${time}`);
    expect(await books.remind([stay], 'sms')).toMatchObject({
      status: 409,
      body: { message: expect.stringContaining('9時から20時') },
    });
  }
  await books.moveTo('2026-12-02 19:59');
  await books.remind([stay], 'sms');
  const text = await twilio.next('09011112222');
  expect(text).toMatch(/テスト運営株式会社.*5,500円.*12月12日まで/);
  expect(text).not.toMatch(/さくら|佐藤|病棟/);

  twilio.refusal = [429, 20429];
  await books.remind([unlucky], 'sms');
  await eventually(() =>
    server.db.selectFrom('outbox').select('id').where('last_error', 'is not', null).executeTakeFirstOrThrow(),
  );
  await books.moveTo('2026-12-02 21:00');
  twilio.refusal = null;
  await runJob(server.app, deliverSms);
  expect(twilio.messages).toHaveLength(1);
  expect(await books.history(unlucky)).toMatchObject({
    standing: { stage: 0 },
    reminders: [{ undelivered: true }],
  });
});

it('judges a promise by the ledger', async () => {
  const books = await billed(1);
  const [stay] = books.stays;
  await books.moveTo('2026-12-01');
  await books.pay(stay, 1_000);
  const promise = (promised_on, amount) =>
    books.admin.send(deferrals.recordPromise, { id: stay.payer_id, promised_on, amount });
  const states = async () => (await books.history(stay)).promises.map(({ state }) => state);
  expect((await promise('2026-11-30', 100)).body.errors).toHaveProperty('promised_on');
  expect((await promise('2027-12-05', 100)).body.errors).toHaveProperty('promised_on');
  expect((await promise('2026-12-05', 4_501)).body.errors).toHaveProperty('amount');
  await promise('2026-12-03', 4_500);
  await promise('2026-12-05', 1_000);
  expect(await states()).toEqual(['waiting', 'withdrawn']);

  await books.moveTo('2026-12-09');
  expect((await states())[0]).toBe('broken');
  const payment = await books.pay(stay, 1_000, { paid_on: '2026-12-05' });
  expect((await states())[0]).toBe('kept');
  await books.admin.call(reverseEntry, { id: payment.id, reason: '誤入力' });
  expect((await states())[0]).toBe('broken');
  await books.pay(stay, 1_000, { paid_on: '2026-12-06' });
  expect((await states())[0]).toBe('late');
  await promise('2026-12-20', 500);
  await books.admin.call(deferrals.withdrawPromise, { id: stay.payer_id, reason: '誤入力' });
  expect(await states()).toEqual(['withdrawn', 'late', 'withdrawn']);
});

it('lets an administrator write off what is overdue, as it was shown, and no more', async () => {
  const books = await billed(2);
  const [stay, out] = books.stays;
  await books.moveTo('2026-12-01');
  await books.post(stay, 2_000, '2026-08-31');
  await books.post(stay, 300, '2026-12-31');
  const writeOff = ({ payer_id }, amount, client = books.admin) =>
    client.send(api.writeOffArrears, { id: payer_id, amount, reason: '所在不明' });

  expect((await writeOff(stay, 7_500, await books.company.signIn(Role.CompanyGu))).status).toBe(403);
  expect((await writeOff(stay, 5_500)).status).toBe(409);
  expect((await writeOff(stay, 7_500)).body.data).toEqual({ balance: 300 });
  expect((await books.list()).map(({ id }) => id)).toEqual([out.payer_id]);
  await books.expectSound();
  await debit(books, out, 'out');
  expect((await writeOff(out, 5_500)).status).toBe(409);
  expect(await unnamedInLog(server.db)).toEqual([]);
});

it('counts every match in a preview, and shows as many as one sending takes', async () => {
  const books = await openBooks(server);
  const numbers = Array.from({ length: api.MAX_REMINDERS + 20 }, (_, index) => index + 1);
  const csv = (heading, rowOf) => ({ name: 'a.csv', bytes: [heading, ...numbers.map(rowOf)].join('\n') });
  const files = [
    exampleFiles('october').find(({ name }) => name === 'prices.csv'),
    csv(
      '契約番号,施設コード,利用者氏名,利用者カナ,メニューコード,開始日,住所',
      (n) =>
        `K${n},H001,山田 花子,ヤマダ ハナコ,A,2026-10-01,${n % 50 ? '北海道札幌市中央区北一条西2-3' : ''}`,
    ),
    csv('契約番号,基準日,繰越残高,支払期限', (n) => `K${n},2026-08-31,1000,2026-09-30`),
  ];
  await books.admin.call(importFiles, { files });

  const preview = await books.admin.data(api.previewReminders, { channel: 'letter' });
  expect(preview).toMatchObject({ ready_count: 510, left_out_count: 10 });
  expect([preview.ready.length, preview.left_out.length]).toEqual([api.MAX_REMINDERS, 10]);
});
