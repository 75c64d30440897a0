import { parse } from 'csv-parse/sync';
import { afterAll, afterEach, expect, it } from 'vitest';
import { reverseEntry } from '@shared/api/billing/ledger';
import {
  arrears,
  getArrearsHistory,
  getReminderPdf,
  previewReminders,
  sendReminders,
} from '@shared/api/collection/arrears';
import * as api from '@shared/api/collection/reminder-schedule';
import { saveStoreSettings } from '@shared/api/collection/store';
import { changeContractor } from '@shared/api/stays/contracts';
import { BillRecipient } from '@shared/enums/contracts';
import { Relationship } from '@shared/enums/people';
import { DEFAULT_STAGES } from '@shared/wording/reminders';
import { runJob } from '@server/core/job';
import { noteServedSite } from '@server/modules/office/company/served-site';
import { deliverMail, deliverSms } from '@server/modules/office/outbox/delivery-jobs';
import { holdRestored } from '@server/modules/office/outbox/holds';
import { bankOf, debitResultOf, statementOf } from '@server/testing/bank-files';
import { eventually } from '@server/testing/eventually';
import { unnamedInLog } from '@server/testing/log-words';
import { startMailServer } from '@server/testing/mail-server';
import { qrIn } from '@server/testing/pdf-qr';
import { hasPoppler, pagesOf } from '@server/testing/pdf-text';
import { scheduleOf } from '@server/testing/reminders';
import { AGENT, barcodeInText } from '@server/testing/store-notices';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';
import { startTwilio } from '@server/testing/twilio';

const [twilio, mail] = [await startTwilio(), await startMailServer()];
afterAll(() => Promise.all([twilio.stop(), mail.stop()]));
const server = useTestServer({
  env: { ...twilio.env, ...mail.env, HIYORI_PUBLIC_URL: 'https://hiyori.example.test' },
});
afterEach(async () => {
  twilio.refusal = null;
  await server.db.updateTable('reminder_schedules').set({ enabled: false }).execute();
  await server.db.deleteFrom('restores').execute();
});

const by = (channel) => ({ stages: DEFAULT_STAGES.map((stage) => ({ ...stage, channel })) });
const setUser = ({ user_id }, fields) =>
  server.db.updateTable('people').set(fields).where('id', '=', user_id).execute();

/** Stays of 5,500 yen in October unless they say otherwise, due on Monday 30 November. It is then Friday 4 December. */
async function billed(...given) {
  const books = await openBooks(server, { bank_account: 'みほん銀行 本店 普通 7654321' });
  const stays = [];
  for (const { days = 10, mobile, ...fields } of given) {
    stays.push(
      await books.addStay({ A: ['2026-10-01', `2026-10-${String(days).padStart(2, '0')}`] }, fields),
    );
    if (mobile) await setUser(stays.at(-1), { mobile });
  }
  await books.close('2026-10');
  await books.moveTo('2026-12-04');
  return withSchedule(books, stays);
}

function withSchedule(books, stays) {
  const history = ({ payer_id }) => books.admin.data(getArrearsHistory, { id: payer_id });
  const sent = async (stay) =>
    (await history(stay)).reminders
      .reverse()
      .map(
        (each) =>
          `${each.sent_on} ${each.stage} ${each.channel}${each.undelivered ? ` ${each.delivery}` : ''}`,
      );
  return Object.assign(books, scheduleOf(server, books), { stays, history, sent });
}

it('sends nothing until it is switched on, and then each stage on a banking day', async () => {
  const books = await billed({}, { days: 1 }, {});
  const [never, small, pays] = books.stays;
  await books.run();
  expect(await books.queue()).toEqual([]);

  await books.switchOn({ min_amount: 551 });
  expect(await books.queue()).toMatchObject([
    { state: 'planned', send_on: '2026-12-07', stage_name: '1回目', amount: 5_500 },
    { state: 'planned' },
  ]);
  await books.runThrough('2026-12-10');
  await books.pay(pays, 5_500, { paid_on: '2026-12-10' });
  await books.runOn('2026-12-18');
  await books.runThrough('2027-01-05');
  await books.runOn('2027-02-02');
  await books.runThrough('2027-02-04');
  // The second gave until 31 December, when banks are closed until 4 January.
  expect(await books.sent(never)).toEqual([
    '2026-12-07 1 letter',
    '2026-12-21 2 letter',
    '2027-01-05 3 letter',
    '2027-02-04 3 letter',
  ]);
  expect(await books.sent(pays)).toEqual(['2026-12-07 1 letter']);
  expect(await books.sent(small)).toEqual([]);

  await books.switchOn({ repeats: false, min_amount: 551 });
  await books.runOn('2027-03-15');
  expect(await books.queue()).toEqual([]);
  expect(await unnamedInLog(server.db)).toEqual([]);
});

it('uses the company’s own stages and words, by hand too, and refuses words that cannot go', async () => {
  const books = await billed({});
  const stage = {
    ...DEFAULT_STAGES[0],
    name: 'ご確認',
    letter: '{宛名}へ。{金額}を{支払期限}までに。{会社名}',
  };
  const faultOf = async (...stages) => Object.keys((await books.save({ stages })).body.errors ?? {});
  expect(await faultOf({ ...stage, letter: '{施設名}' })).toEqual(['stages.0.letter']);
  expect(await faultOf({ ...stage, letter: '{金額' })).toEqual(['stages.0.letter']);
  for (const sms of ['{会社名}{宛名}', '{会社名} 03-1234-5678', '{会社名} https://pay.example', '{金額}'])
    expect(await faultOf({ ...stage, sms })).toEqual(['stages.0.sms']);
  expect(await faultOf(stage, { ...stage, name: '再度', after_days: 10 })).toEqual(['stages.1.after_days']);

  expect((await books.save({ stages: [stage], days_to_pay: 5 })).status).toBe(200);
  expect((await books.save({ version: 0 })).status).toBe(409);
  await books.admin.call(sendReminders, { channel: 'letter', payer_ids: [books.stays[0].payer_id] });
  await books.save({ stages: DEFAULT_STAGES });
  expect(await books.history(books.stays[0])).toMatchObject({
    standing: { stage: 1, stage_name: 'ご確認' },
    reminders: [{ text: '佐藤 花子 様へ。5,500円を2026年12月9日までに。テスト運営株式会社' }],
  });
});

it('sends only what was shown, checks each again, and lets a clerk pull one for a week', async () => {
  const books = await billed(...[1, 2, 3, 4, 5].map((n) => ({ mobile: `0901000000${n}` })));
  const [plain, pulled, paid, part, dead] = books.stays;
  await books.switchOn(by('sms'));
  expect(await books.admin.data(api.pullReminder, { id: pulled.payer_id })).toEqual({
    until_on: '2026-12-14',
  });
  await books.pay(paid, 5_500);
  await books.pay(part, 500);
  await setUser(dead, { died_on: '2026-12-04' });

  for (const time of ['2026-12-05', '2026-12-07 08:59', '2026-12-07 19:00']) await books.runOn(time);
  expect(await books.sent(plain)).toEqual([]);
  await books.moveTo('2026-12-08');
  await Promise.all([books.run(), books.run(), books.run()]);
  expect(await Promise.all(books.stays.map(books.sent))).toEqual([
    ['2026-12-08 1 sms'],
    [],
    [],
    ['2026-12-08 1 sms'],
    [],
  ]);
  expect(await twilio.next('09010000004')).toContain('5,000円');
  expect(await twilio.next('09010000001')).not.toMatch(/\/pay\/|さくら|佐藤/);
  expect((await books.queue()).map(({ reason }) => reason).sort()).toEqual(['death', 'held']);
  expect((await books.admin.send(api.pullReminder, { id: plain.payer_id })).status).toBe(409);

  await books.runThrough('2026-12-15');
  expect(await books.sent(pulled)).toEqual(['2026-12-15 1 sms']);
  await twilio.next('09010000002');
});

it('lets a clerk pull one again on the last day of its hold', async () => {
  const books = await billed({});
  const id = books.stays[0].payer_id;
  await books.switchOn();
  await books.admin.call(api.pullReminder, { id });
  await books.runOn('2026-12-14');
  expect(await books.queue()).toMatchObject([{ state: 'planned', send_on: '2026-12-15' }]);
  expect(await books.admin.data(api.pullReminder, { id })).toEqual({ until_on: '2026-12-22' });
  await books.runThrough('2026-12-23');
  expect(await books.sent(books.stays[0])).toEqual(['2026-12-23 1 letter']);
});

it('starts from the first stage for a new contractor, unless the letters go where they went', async () => {
  const elsewhere = {
    bill_recipient: BillRecipient.other,
    recipient_name: '別の 方',
    recipient_address: '東京都港区芝1-1',
  };
  const books = await billed({}, elsewhere);
  await books.switchOn();
  await books.runOn('2026-12-07');
  await books.postLetters();
  for (const { id, version } of books.stays)
    await books.admin.call(changeContractor, {
      ...{ id, version, relationship: Relationship.child, reason: '交代', keep_recipient: true },
      contractor: {
        name: '佐藤 一郎',
        kana: 'サトウ イチロウ',
        postal_code: '0470007',
        address: '小樽市港町5-4',
        mobile: `0905000000${id % 10}`,
      },
    });
  expect(await books.admin.data(arrears.page, { stage: 0 })).toMatchObject([
    { id: books.stays[0].payer_id, stage: 0 },
  ]);
  await books.runThrough('2026-12-21');
  expect(await Promise.all(books.stays.map(books.sent))).toEqual([
    ['2026-12-07 1 letter', '2026-12-09 1 letter'],
    ['2026-12-07 1 letter', '2026-12-21 2 letter'],
  ]);
});

it('shows a reminder again before it asks for more than it showed', async () => {
  const books = await billed({});
  const payment = await books.pay(books.stays[0], 500);
  await books.switchOn();
  await books.admin.call(reverseEntry, { id: payment.id, reason: '誤入力' });
  await books.runThrough('2026-12-08');
  expect(await books.history(books.stays[0])).toMatchObject({
    reminders: [{ sent_on: '2026-12-08', amount: 5_500 }],
  });
});

it('reminds of a failed debit at once, and goes no further before its due date', async () => {
  const books = await openBooks(server);
  const bank = bankOf(books);
  const stay = await bank.addDebitStay({ A: ['2026-10-01', '2026-10-10'] });
  await books.close('2026-10');
  await bank.setUp();
  const { file } = await bank.request('2026-10', '2026-11-09');
  await books.moveTo('2026-11-10');
  await bank.takeIn(debitResultOf(file, () => '1'));
  await withSchedule(books, [stay]).switchOn();
  await books.runThrough('2026-12-01');
  expect(await books.sent(stay)).toEqual(['2026-11-11 1 letter', '2026-12-01 2 letter']);
});

it('keeps back only those whose money may be among the unmatched, and says why', async () => {
  const books = await billed({ name: '田中 一郎', kana: 'タナカ イチロウ' }, { days: 7 }, {});
  const [named, sameAmount, other] = books.stays;
  await books.switchOn({ waits_for_files: false });
  await bankOf(books).takeIn(
    statementOf([
      { on: '2026-12-03', name: 'ﾀﾅｶ ｲﾁﾛｳ', amount: 3_000 },
      { on: '2026-12-03', name: 'ﾀﾞﾚｶ ｻﾝ', amount: 3_850 },
    ]),
  );
  await books.runThrough('2026-12-07');
  expect(await books.sent(other)).toEqual(['2026-12-07 1 letter']);
  expect(await books.queue({ sort: '-amount' })).toMatchObject([
    { payer: { id: named.payer_id }, reason: 'unmatched', detail: expect.stringContaining('3,000円') },
    { payer: { id: sameAmount.payer_id }, reason: 'unmatched', detail: expect.stringContaining('同じ金額') },
  ]);
  const { ready } = await books.admin.data(previewReminders, { channel: 'letter', payer_id: named.payer_id });
  expect(ready[0].caution).toContain('3,000円');

  await books.runThrough('2026-12-21');
  expect([await books.sent(named), await books.sent(sameAmount)]).toEqual([[], ['2026-12-21 1 letter']]);
});

it('waits for a bank file from after the due date', async () => {
  const books = await billed({});
  const takeIn = (on) => bankOf(books).takeIn(statementOf([{ on, name: 'ﾀﾞﾚｶ ｻﾝ', amount: 1 }]));
  await books.moveTo('2026-11-30');
  await takeIn('2026-11-30');
  await books.moveTo('2026-12-04');
  await books.switchOn();
  await books.runThrough('2026-12-09');
  expect(await books.queue()).toMatchObject([
    { reason: 'files_behind', detail: expect.stringContaining('銀行の明細') },
  ]);
  expect((await books.admin.data(api.getScheduleStatus)).stuck).toBe(1);
  await takeIn('2026-12-09');
  await books.runThrough('2026-12-11');
  expect(await books.sent(books.stays[0])).toEqual(['2026-12-11 1 letter']);
});

it('loses, doubles and skips nothing while Twilio is down', async () => {
  const books = await billed({ mobile: '09020000001' }, { mobile: '09020000002' }, {});
  const [first, second, landline] = books.stays;
  await books.switchOn(by('sms'));
  const { settings } = server.app;
  const { smsPerMinute } = settings;
  // Room for one message at a time.
  settings.smsPerMinute = 0.1;
  twilio.refusal = [503, 20503];
  await books.runOn('2026-12-07');
  await books.runOn('2026-12-07 12:00');
  settings.smsPerMinute = smsPerMinute;
  await books.postLetters();
  await eventually(() =>
    server.db
      .selectFrom('outbox')
      .select('id')
      .where('recipient', '=', '09020000001')
      .where('last_error', 'is not', null)
      .executeTakeFirstOrThrow(),
  );
  await books.moveTo('2026-12-07 20:30');
  await runJob(server.app, deliverSms);
  twilio.refusal = null;
  await books.runThrough('2026-12-10');
  await twilio.next('09020000002');

  expect(await books.sent(first)).toEqual(['2026-12-07 1 sms failed', '2026-12-09 1 letter']);
  expect(await books.sent(second)).toEqual(['2026-12-08 1 sms']);
  expect(await books.sent(landline)).toEqual(['2026-12-07 1 letter']);
  expect(twilio.messages.filter(({ To }) => To.startsWith('+819020'))).toHaveLength(1);
});

it('withdraws a message that still waits when its payer pays, though a newer invoice is open', async () => {
  const books = await billed({ mobile: '09030000001' });
  await books.company.insert('contract_details', {
    ...{ contract_id: books.stays[0].id, menu_id: books.company.menus.A, menu_kind: 'base' },
    ...{ quantity: 1, start_on: '2026-11-01' },
  });
  await books.close('2026-11');
  await books.switchOn(by('sms'));
  twilio.refusal = [503, 20503];
  await books.runOn('2026-12-08');
  await books.pay(books.stays[0], 5_500, { paid_on: '2026-12-08' });
  await books.run();
  expect(await books.sent(books.stays[0])).toEqual(['2026-12-08 1 sms withdrawn']);
});

it('mails a link and no facility, and posts a letter where the address is refused', async () => {
  const books = await billed({}, {});
  for (const [index, { user_id }] of books.stays.entries())
    await books.company.insert('mail_addresses', {
      person_id: user_id,
      address: `to${index}@example.test`,
      proved_at: new Date(0),
    });
  mail.refusals.set('to1@example.test', 550);
  await books.switchOn(by('mail'));
  await books.runOn('2026-12-07');
  await runJob(server.app, deliverMail);
  await eventually(async () => {
    expect(mail.mailTo('to0@example.test')).toHaveLength(1);
    expect(await books.sent(books.stays[1])).toEqual(['2026-12-07 1 mail failed']);
  });
  const [{ subject, text }] = mail.mailTo('to0@example.test');
  expect(subject).toBe('【テスト運営株式会社】お支払いのご案内');
  expect(text).toMatch(/5,500円.*https:\/\/hiyori\.example\.test\/pay\/[\w-]{32}\n.*7654321/s);
  expect(text).not.toMatch(/さくら|病棟/);
  await books.runThrough('2026-12-09');
  expect(await books.sent(books.stays[1])).toEqual(['2026-12-07 1 mail failed', '2026-12-09 1 letter']);
});

it.skipIf(!hasPoppler)(
  'counts a letter only once it has come out, with that day’s amount and link',
  async () => {
    const books = await billed({});
    const [stay] = books.stays;
    await books.admin.call(saveStoreSettings, AGENT);
    await noteServedSite(server.app, 'https://hiyori.example.test');
    await server.db.updateTable('served_site').set({ card_company_id: books.company.id }).execute();
    await books.switchOn();
    await books.runOn('2026-12-07');
    await books.runOn('2026-12-22');
    expect(await books.admin.data(api.getScheduleStatus)).toMatchObject({ counts: { to_print: 1 } });
    expect(await books.sent(stay)).toEqual([]);

    const take = (form, unattended) => books.admin.data(api.takeLetters, { form, unattended });
    const jammed = (await Promise.all([take('pdf'), take('pdf')])).filter(({ id }) => id !== null);
    expect(jammed).toMatchObject([{ count: 1 }]);
    const pdf = await books.admin.call(api.getLettersPdf, { id: jammed[0].id });
    expect(pagesOf(pdf)).toHaveLength(1);
    expect(barcodeInText(pagesOf(pdf)[0]).slice(37, 43)).toBe('005500');
    expect(qrIn(pdf, 200)).toMatch(/^https:\/\/hiyori\.example\.test\/pay\//);
    const { standing, reminders } = await books.history(stay);
    expect(standing.stage).toBe(0);
    expect(
      (await books.admin.send(sendReminders, { channel: 'letter', payer_ids: [stay.payer_id] })).status,
    ).toBe(409);
    await books.admin.call(api.reportLetters, { id: jammed[0].id, is_output: false });
    expect((await books.admin.send(getReminderPdf, { id: reminders[0].id })).status).toBe(409);

    const killed = await take('csv', true);
    await books.pay(stay, 500);
    const [row, ...others] = parse(await books.postLetters(), { columns: true, bom: true });
    expect(others).toEqual([]);
    expect(row).toMatchObject({
      宛名: '佐藤 花子',
      敬称: '様',
      段階: '1回目',
      お支払いいただく額: '5000',
      支払期限: '2027/01/01',
    });
    expect([row.バーコード.slice(37, 43), row.お支払いURL]).toEqual([
      '005000',
      expect.stringContaining('/pay/'),
    ]);
    expect((await books.admin.send(api.reportLetters, { id: killed.id, is_output: true })).status).toBe(409);
    expect(await books.postLetters()).toBeNull();
    expect(await books.sent(stay)).toEqual([
      '2026-12-22 1 letter lost',
      '2026-12-22 1 letter lost',
      '2026-12-22 1 letter',
    ]);
  },
);

it('sends nothing for a stopped company, nor from a backup until a person says so', async () => {
  const books = await billed({ mobile: '09040000001' }, {});
  const setStatus = (system_status) =>
    server.db.updateTable('companies').set({ system_status }).where('id', '=', books.company.id).execute();
  await books.switchOn(by('sms'));
  await books.moveTo('2026-12-07');
  await setStatus(2);
  await books.run();
  await setStatus(1);
  await holdRestored(server.db, server.app.clock());
  await books.runOn('2026-12-08');
  expect((await books.admin.data(api.getScheduleStatus)).restored).toBe(true);
  expect((await books.admin.send(api.takeLetters, { form: 'csv' })).status).toBe(409);

  await books.switchOn();
  await books.run();
  await books.runThrough('2026-12-09');
  expect(await Promise.all(books.stays.map(books.sent))).toEqual([
    ['2026-12-09 1 sms'],
    ['2026-12-09 1 letter'],
  ]);
});
