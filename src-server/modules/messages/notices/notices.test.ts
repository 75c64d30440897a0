import { afterAll, beforeEach, expect, it, vi } from 'vitest';
import { holdReminders } from '@shared/api/collection/deferrals';
import { getInvoiceMailing, planPrintRun } from '@shared/api/collection/mailing';
import { updateIssuer } from '@shared/api/office/company';
import * as api from '@shared/api/messages/notices';
import { getHolds } from '@shared/api/office/outbox';
import { PaymentType } from '@shared/enums/billing';
import { Role } from '@shared/enums/roles';
import { openApp } from '@server/core/app';
import { runJob } from '@server/core/job';
import { describeOnServer } from '@server/testing/databases';
import { eventually } from '@server/testing/eventually';
import { startMailServer } from '@server/testing/mail-server';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';
import { startTwilio } from '@server/testing/twilio';
import { deliverMail, deliverSms } from '@server/modules/office/outbox/delivery-jobs';
import { holdRestored } from '@server/modules/office/outbox/holds';
import { sendNotices } from './send-notices';

const smtp = await startMailServer();
const twilio = await startTwilio();
afterAll(() => smtp.stop());
afterAll(() => twilio.stop());
const HOME = 'https://hiyori.example.test';
const server = useTestServer({ env: { ...smtp.env, ...twilio.env, HIYORI_PUBLIC_URL: HOME } });

let serial = 0;
beforeEach(() => {
  twilio.refusal = null;
  vi.spyOn(server.app.log, 'warn').mockImplementation(() => undefined);
});

/** One pass of the jobs. The server's own workers may be woken too, so it ends when nothing is in their hands. */
async function work(app = server.app) {
  for (const job of [sendNotices, deliverSms, deliverMail]) await runJob(app, job);
  const inHand = server.db
    .selectFrom('outbox')
    .select('id')
    .where('status', '=', 'waiting')
    .where('attempts', '>', 0)
    .where('last_error', 'is', null);
  await eventually(async () => expect(await inHand.execute()).toEqual([]));
}

const setPerson = ({ user_id }, values) =>
  server.db.updateTable('people').set(values).where('id', '=', user_id).execute();
const smsTo = ({ mobile }) =>
  twilio.messages.filter(({ To }) => To === `+81${mobile.slice(1)}`).map(({ Body }) => Body);

/** A company on 2026-11-05, with a family for each of `fields` that owes 5,500 yen for October. */
async function office(fields = [], { closed = true } = {}) {
  const books = await openBooks(server);
  const stays = [];
  for (const each of fields) {
    const stay = await books.addStay({ A: ['2026-10-22'] }, each);
    stays.push({ ...stay, mobile: `0807000${String(++serial).padStart(4, '0')}` });
    await setPerson(stay, { mobile: stays.at(-1).mobile });
  }
  const invoices = closed ? await books.close('2026-10') : [];
  async function draft(kind, channel, more) {
    const { subject, body } = (await books.admin.data(api.getTemplates)).find(
      (each) => each.kind === kind && each.channel === channel,
    );
    return {
      kind,
      channel,
      subject,
      body,
      month: '2026-10',
      send_on: '2026-11-06',
      send_time: '10:00',
      ...more,
    };
  }
  return Object.assign(books, {
    stays,
    invoices,
    draft,
    schedule: async (...args) => (await books.admin.data(api.scheduleNotice, await draft(...args))).id,
    async workAt(time) {
      await books.moveTo(time);
      await work();
    },
    results: async (filter) =>
      (await books.admin.data(api.deliveries.page, { ...filter, sort: 'id' })).map(
        ({ result, skipped }) => skipped ?? result,
      ),
  });
}

describeOnServer('two workers', () => {
  it('send a notice once, to a real mail server, and a cancelled one never', async () => {
    const books = await office();
    const staff = [];
    for (const name of ['岡田', '藤井', '{URL}'])
      staff.push(await books.company.addAccount(Role.CustomerGu, { name }));
    await books.schedule('one_off', 'mail', {
      subject: '年末の配送',
      body: '{宛名} 様\n<b>29日</b>までです。',
    });
    const cancelled = await books.schedule('one_off', 'mail', { body: '誤り' });
    await books.admin.call(api.cancelNotice, { id: cancelled });

    const other = await openApp(server.app.settings, server.app.clock);
    try {
      for (const [time, count] of [
        ['09:59', 0],
        ['10:00', 1],
        ['10:30', 1],
      ]) {
        server.setClock(`2026-11-06 ${time}`);
        await Promise.all([work(other), work()]);
        expect(
          staff.map(({ login }) => smtp.mailTo(login).length),
          time,
        ).toEqual([count, count, count]);
      }
    } finally {
      await other.database.close();
    }
    for (const { login, name } of staff)
      expect(smtp.mailTo(login)).toMatchObject([
        { subject: '年末の配送', text: `${name} 様\n<b>29日</b>までです。` },
      ]);
    await books.moveTo('2026-11-06 11:00');
    expect(await books.admin.data(api.notices.page)).toMatchObject([
      { status: 'cancelled', counts: null },
      { status: 'dispatched', counts: { sent: 3, waiting: 0, failed: 0 } },
    ]);
  });
});

it('tells of a payment that is due only those who have something to do, as the preview counted', async () => {
  const books = await office([
    {},
    {},
    {},
    {},
    { payment_type: PaymentType.debit },
    {},
    { bill_recipient: 3, recipient_name: '後見人' },
  ]);
  const [owing, paid, held, bereaved, debited, landline] = books.stays;
  await books.pay(owing, 500);
  await books.pay(paid, 5_500);
  await books.admin.call(holdReminders, { id: held.payer_id, reason: '相談中' });
  await setPerson(bereaved, { died_on: '2026-11-01' });
  await setPerson(landline, { mobile: null });
  const account = {
    bank_code: '0001',
    branch_code: '001',
    account_type: 1,
    account_number: '1234567',
    holder: 'ｻﾄｳ',
  };
  await books.company.insert('mandates', { payer_id: debited.payer_id, ...account, status: 'active' });

  const reasons = ['death', 'debit', 'held', 'no_address', 'other_recipient'];
  expect(await books.admin.data(api.previewNotice, await books.draft('payment_due', 'sms'))).toMatchObject({
    count: 1,
    skipped: reasons.map((reason) => ({ reason, count: 1 })),
    first: { blanks: { 金額: '5,000円' } },
  });
  await books.schedule('payment_due', 'sms');
  const sameDay = await books.schedule('payment_due', 'sms', { send_time: '15:00' });
  const tooLate = await books.schedule('payment_due', 'sms', { send_on: '2026-12-01' });
  for (const time of ['2026-11-06 10:00', '2026-11-06 15:00', '2026-12-01']) await books.workAt(time);

  expect(books.stays.map((stay) => smsTo(stay).length)).toEqual([1, 0, 0, 0, 0, 0, 0]);
  expect(smsTo(owing)[0]).toBe(
    `【テスト運営株式会社】2026年10月分のご利用料金5,000円のお支払期限は11月30日（月）です。行き違いの際はご容赦ください。\n${HOME}/users/billdetail/${books.invoices[0].id}`,
  );
  expect((await books.results({ notice_id: sameDay })).sort()).toEqual([...reasons, 'told']);
  expect(await books.results({ notice_id: tooLate })).toContain('past_due');
});

it.each(['the notice', 'the print run'])(
  'tells a paperless family of its invoice once, when %s comes first',
  async (first) => {
    const books = await office([{ paperless: true }, {}]);
    const [paperless, posted] = books.stays;
    await books.company.addAccount(Role.Contractor, {
      person_id: paperless.user_id,
      login: paperless.mobile,
    });
    await books.schedule('invoice_issued', 'sms');
    await books.schedule('invoice_issued', 'sms', { send_on: '2026-11-07' });
    if (first === 'the notice') await books.workAt('2026-11-06');
    expect(await books.admin.data(planPrintRun, { month: '2026-10' })).toMatchObject({
      invoice_count: 1,
      notified_count: first === 'the notice' ? 0 : 1,
    });
    await books.workAt('2026-11-07');

    expect([smsTo(paperless).length, smsTo(posted).length]).toEqual([1, 1]);
    expect(await books.admin.data(getInvoiceMailing, { id: books.invoices[0].id })).toMatchObject({
      state: 'notified',
      notice: { status: 'sent' },
    });
  },
);

it('leaves a paperless invoice to the print run again if the notice that stood for it is cancelled', async () => {
  const books = await office([{ paperless: true }]);
  const [stay] = books.stays;
  await books.company.addAccount(Role.Contractor, { person_id: stay.user_id, login: stay.mobile });
  const id = await books.schedule('invoice_issued', 'sms');
  twilio.refusal = [429, 20429];
  await books.workAt('2026-11-06');
  await books.admin.call(planPrintRun, { month: '2026-10' });
  await books.admin.call(api.cancelNotice, { id });
  twilio.refusal = null;
  expect(await books.admin.data(planPrintRun, { month: '2026-10' })).toMatchObject({
    invoice_count: 0,
    notified_count: 1,
  });
  await books.workAt('2026-11-06 11:00');
  expect(smsTo(stay)).toEqual([expect.stringContaining('マイページでご確認ください')]);
});

it('waits for the close, and then schedules the next month on the same day', async () => {
  const books = await office([{ payment_type: PaymentType.consolidated }], { closed: false });
  const admin = await books.company.addAccount(Role.CustomerSu);
  const nurse = await books.company.addAccount(Role.CustomerGu);
  await books.schedule('invoice_issued', 'mail', {
    month: '2026-12',
    send_on: '2027-01-31',
    send_time: '22:00',
    monthly: true,
  });
  await books.workAt('2027-01-31 22:00');
  expect(await books.admin.data(api.notices.page)).toMatchObject([
    { status: 'scheduled', awaits_close: true },
  ]);

  await books.close('2026-12');
  await books.close('2027-01');
  await books.workAt('2027-02-05 23:00');
  await books.workAt('2027-02-28 22:00');
  expect(smtp.mailTo(admin.login).map(({ subject }) => subject)).toEqual(
    ['2026年12月', '2027年1月'].map((month) => `【テスト運営株式会社】${month}分の請求書を発行しました`),
  );
  expect(smtp.mailTo(admin.login)[0].text).toMatch(/17,050円/);
  expect(smtp.mailTo(nurse.login)).toEqual([]);
  expect((await books.admin.data(api.notices.page))[0]).toMatchObject({
    month: '2027-02',
    send_at: '2027-03-31T13:00:00.000Z',
  });
});

it('reminds the staff of facilities that have not signed the month off of the confirmation day', async () => {
  const books = await office([{}], { closed: false });
  const { id, addFacility, addAccount, insert } = books.company;
  await server.db
    .updateTable('company_masters')
    .set({ threshold_day: 7 })
    .where('company_id', '=', id)
    .execute();
  const [signed, empty] = [await addFacility(), await addFacility()];
  await books.addStay({ A: ['2026-10-01'] }, { customer_id: signed.id });
  const outdated = await addFacility();
  for (const { id: customer_id } of [signed, outdated])
    await insert('sign_offs', {
      customer_id,
      month: '2026-10',
      digests: '{}',
      signed_by: '岡田',
      signed_at: new Date(0),
    });
  await books.addStay({ A: ['2026-10-01'] }, { customer_id: outdated.id });
  const staff = [
    await addAccount(Role.CustomerGu),
    await addAccount(Role.CustomerSu, { customer_id: signed.id }),
    await addAccount(Role.CustomerSu, { customer_id: empty.id }),
    await addAccount(Role.CustomerSu, { customer_id: outdated.id }),
  ];

  await books.schedule('confirmation_near', 'mail');
  await books.workAt('2026-11-06');
  expect(staff.map(({ login }) => smtp.mailTo(login).length)).toEqual([1, 0, 0, 1]);
  expect(smtp.mailTo(staff[0].login)[0].text).toMatch(
    /2026年10月分の請求額は、11月7日（土）に確定[^]*usageStatus\?month=2026-10/,
  );
});

it('sends no SMS at night, whether it is new or a retry, and stops one for a hold placed meanwhile', async () => {
  const books = await office([{}, {}, {}], { closed: false });
  const [first, bereaved, sibling] = books.stays;
  await setPerson(sibling, { mobile: first.mobile });
  await books.schedule('one_off', 'sms', { body: '夕方の連絡', send_time: '19:59' });
  twilio.refusal = [429, 20429];
  await books.workAt('2026-11-06 19:59');
  expect(await books.results({ result: 'retrying' })).toEqual(['retrying', 'retrying']);

  twilio.refusal = null;
  await books.moveTo('2026-11-06 20:00');
  await books.schedule('one_off', 'sms', { body: '夜の連絡', send_on: null, at_once: true });
  await setPerson(bereaved, { died_on: '2026-11-06' });
  for (const time of ['2026-11-06 20:00', '2026-11-07 08:59']) await books.workAt(time);
  expect(smsTo(first)).toEqual([]);

  await books.workAt('2026-11-07 09:00');
  expect([smsTo(first).sort(), smsTo(bereaved)]).toEqual([['夕方の連絡', '夜の連絡'], []]);
  expect(await books.admin.data(api.notices.page)).toMatchObject(
    Array(2).fill({ counts: { sent: 1, waiting: 0, skipped: 1 } }),
  );
});

it('stops what has not gone when it is cancelled midway, and cannot be cancelled once all has', async () => {
  const books = await office([{}], { closed: false });
  const id = await books.schedule('one_off', 'sms', { body: '取り消す連絡' });
  const kept = await books.schedule('one_off', 'sms', { body: '送る連絡' });
  twilio.refusal = [503, 20503];
  await books.workAt('2026-11-06');
  expect(await books.admin.call(api.cancelNotice, { id })).toEqual({
    message: '未送信の1件を取り消しました',
  });
  twilio.refusal = null;
  await books.workAt('2026-11-06 12:00');
  expect([smsTo(books.stays[0]), await books.results({ notice_id: id })]).toEqual([
    ['送る連絡'],
    ['cancelled'],
  ]);
  expect((await books.admin.send(api.cancelNotice, { id: kept })).status).toBe(409);
  expect(
    (await books.admin.send(api.scheduleNotice, await books.draft('one_off', 'sms', { id: kept }))).status,
  ).toBe(409);
});

it('shows a permanent failure until it is resent to the corrected address or marked as handled', async () => {
  const books = await office();
  const [mistyped, gone] = [
    await books.company.addAccount(Role.CustomerGu),
    await books.company.addAccount(Role.CustomerGu),
  ];
  for (const { login } of [mistyped, gone]) smtp.refusals.set(login, 550);
  await books.schedule('one_off', 'mail', { body: '配送日の変更' });
  await books.workAt('2026-11-06');
  const failed = await books.admin.data(api.deliveries.page, { result: 'failed' });
  expect(failed).toMatchObject(Array(2).fill({ attempts: 1, error: expect.stringContaining('550') }));
  const idOf = ({ login }) => ({ id: failed.find(({ address }) => address === login).id });

  await server.db
    .updateTable('accounts')
    .set({ login: 'right@example.test' })
    .where('id', '=', mistyped.id)
    .execute();
  const resends = await Promise.all([1, 2].map(() => books.admin.send(api.resendDelivery, idOf(mistyped))));
  expect(resends.map(({ status }) => status).sort()).toEqual([200, 409]);
  await books.admin.call(api.markHandled, idOf(gone));
  await work();
  expect(smtp.mailTo('right@example.test')).toHaveLength(1);
  expect([await books.results({ result: 'failed' }), (await books.results()).sort()]).toEqual([
    [],
    ['handled', 'sent'],
  ]);
});

it("keeps a company's own template, and refuses what cannot be sent at its field", async () => {
  const books = await office();
  const { admin } = books;
  const own = { kind: 'payment_due', channel: 'sms', body: '｛支払期限｝までに{金額}' };
  await admin.call(api.saveTemplate, own);
  expect((await admin.send(api.saveTemplate, { ...own, body: '古い画面から' })).status).toBe(409);
  expect((await books.draft('payment_due', 'sms')).body).toBe(own.body);

  for (const bad of [
    { body: '{宛名} 様' },
    { body: '{constructor}' },
    { body: '{電話番号}' },
    { body: 'さくら中央病院より' },
    { body: 'お電話は ０３－１２３４－５６７８ へ' },
    { body: `${'あ'.repeat(300)}{URL}` },
    { send_time: '20:00' },
    { send_time: '25時' },
    { send_on: '2026-11-04' },
    { send_on: '' },
    { month: '2026-11' },
    { month: null },
  ]) {
    const { body } = await admin.send(api.scheduleNotice, await books.draft('payment_due', 'sms', bad));
    expect(Object.keys(body.errors ?? {}), JSON.stringify(bad)).toEqual(Object.keys(bad));
  }
  const unwritten = await admin.send(api.scheduleNotice, await books.draft('one_off', 'mail'));
  expect(unwritten.body.errors).toHaveProperty('body');
  const draft = await books.draft('payment_due', 'sms');
  const { id } = await admin.data(api.scheduleNotice, draft);
  expect((await admin.send(api.scheduleNotice, draft)).status).toBe(409);
  await admin.call(api.scheduleNotice, { ...draft, id, version: 1, send_time: '９：３０' });
  expect(await admin.data(api.notices.page)).toMatchObject([{ id, send_at: '2026-11-06T00:30:00.000Z' }]);
});

it('says that a notice failed when its only message did, and has no telephone number in a standard SMS', async () => {
  const books = await office([{}]);
  await books.admin.call(updateIssuer, { phone: '0312345678' });
  const states = async () => (await books.admin.data(api.notices.page)).map(({ state }) => state);
  await books.schedule('payment_due', 'sms');
  await books.workAt('2026-11-06 10:00');
  const message = twilio.lastTo(books.stays[0].mobile);
  expect(message.Body).not.toMatch(/03-?1234|お問い合わせ/);
  expect(await states()).toEqual(['sent']);

  await twilio.report(server, message, 'undelivered', 30007);
  expect(await states()).toEqual(['failed']);
  await books.admin.call(api.markHandled, { id: (await books.admin.data(api.deliveries.page))[0].id });
  expect(await states()).toEqual(['failed']);
});

it('does not ask for a payment that was made while its message waited', async () => {
  const books = await office([{}]);
  await books.schedule('payment_due', 'sms');
  twilio.refusal = [400, 21659];
  await books.workAt('2026-11-06 10:00');
  await eventually(async () => expect(await books.results()).toEqual(['retrying']));
  await books.pay(books.stays[0], 5_500);
  twilio.refusal = null;
  await books.workAt('2026-11-06 11:00');
  expect([await books.results(), smsTo(books.stays[0])]).toEqual([['settled'], []]);
});

it('holds the messages of a notice that fell due between a backup and its restore', async () => {
  const books = await office([{}]);
  await books.schedule('one_off', 'sms', { body: '前' });
  await books.schedule('one_off', 'sms', { body: '後', send_on: '2026-11-08' });
  await holdRestored(server.db, new Date('2026-11-07'));
  await books.workAt('2026-11-08 10:00');
  expect(smsTo(books.stays[0])).toEqual(['後']);
  expect((await books.admin.data(getHolds)).restored.messages).toMatchObject([{ text: '前' }]);
});
