// A company with every way to pay, day by day. Its clerk closes each month and handles the banks' files. A script
// takes the paper to a mailing house, and the families act on what reaches them.
import { parse } from 'csv-parse/sync';
import { afterAll, expect, it, vi } from 'vitest';
import { exportMailing, getPrintRun, planPrintRun } from '@shared/api/collection/mailing';
import { openLink, payByLink } from '@shared/api/collection/pay-links';
import { getLettersCsv, reportLetters, takeLetters } from '@shared/api/collection/reminder-schedule';
import { importPaymentFiles } from '@shared/api/imports/imports';
import { PaymentType } from '@shared/enums/billing';
import { addDays, addMonths, countDays, monthOf, weekdayOf } from '@shared/japanese/calendar';
import { sum } from '@shared/kit/collections';
import { systemActor } from '@server/core/actor';
import { runJob } from '@server/core/job';
import { run } from '@server/core/run';
import { jobs } from '@server/jobs/jobs';
import { bankOf, debitResultOf, statementOf } from '@server/testing/bank-files';
import { eventually } from '@server/testing/eventually';
import { startMailServer } from '@server/testing/mail-server';
import { proveAddress } from '@server/testing/proved-mail';
import { scheduleOf } from '@server/testing/reminders';
import { familyOf, saveCard } from '@server/testing/saved-cards';
import { noticeFile } from '@server/testing/store-notices';
import { startStripe } from '@server/testing/stripe';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';
import { startTwilio } from '@server/testing/twilio';
import { setUpWaysToPay } from '@server/testing/ways-to-pay';
import { useCases } from '@server/use-cases';

const [stripe, twilio, smtp] = [await startStripe(), await startTwilio(), await startMailServer()];
afterAll(() => Promise.all([stripe, twilio, smtp].map((fake) => fake.stop())));
const server = useTestServer({ env: { ...stripe.env, ...twilio.env, ...smtp.env } });

const DAILY = [
  'watch-checkouts',
  'charge-saved-cards',
  'run-reminders',
  'deliver-sms',
  'deliver-mail',
  'watch-sms',
].map((name) => jobs.find((job) => job.name === name));
const DEBIT_DAYS = ['2026-11-27', '2026-12-28', '2027-01-27'];
const STRIPE_DOWN = ['2026-12-15', '2026-12-16'];
const TWILIO_DOWN = ['2027-01-06', '2027-01-07'];
const QUARTER = { A: ['2026-10-01', '2026-12-31'] };
const BILLED = 92 * 550;

async function openCompany() {
  const books = await openBooks(server);
  const bank = bankOf(books);
  await setUpWaysToPay(server, books.company);
  const stay = (name, payment_type, more) => books.addStay(QUARTER, { name, payment_type, ...more });
  async function withCard(name, kind, address) {
    const one = await stay(name, PaymentType.card, { paperless: address !== undefined });
    const family = await familyOf(server, books, one.user_id);
    if (address) await proveAddress(server, smtp, await family.signIn(), address);
    await saveCard(stripe, family, kind);
    return { ...one, family, address };
  }
  const cast = {
    card: await withCard('青木 良子', 'good', 'aoki@example.test'),
    declined: await withCard('石田 正子', 'poor', 'ishida@example.test'),
    wary: await withCard('上野 和子', 'wary'),
    debit: await bank.addDebitStay(QUARTER, {}, { name: '江口 清' }),
    bounced: await bank.addDebitStay(QUARTER, { account_number: '7777777' }, { name: '大野 茂' }),
    store: await stay('加藤 ハル', PaymentType.store),
    cash: await stay('木村 ウメ', PaymentType.cash),
    transfer: await stay('工藤 勇', PaymentType.transfer, { kana: 'クドウ イサム' }),
    facility: await stay('近藤 キヨ', PaymentType.consolidated),
    never: await stay('斉藤 実', PaymentType.store),
    tiny: await books.addStay(
      { B: ['2026-10-01', '2026-10-01'] },
      { name: '清水 進', payment_type: PaymentType.store },
    ),
  };
  await server.db.updateTable('customers').set({ address: '札幌市中央区南一条西1-1' }).execute();
  await scheduleOf(server, books).switchOn();
  return { books, bank, cast };
}

/** What `hiyori export mailing` and `export reminders` give, as rows. */
async function mailingHouse(companyId, months) {
  const actor = systemActor(companyId, 'スクリプト');
  const call = (wanted, input) =>
    run(
      server.app,
      { actor },
      useCases.find(({ endpoint }) => endpoint === wanted),
      input,
    );
  const rowsOf = async ({ body }) => {
    let text = '';
    for await (const part of body) text += part;
    return parse(text, { columns: true, bom: true });
  };
  const post = [];
  for (const month of months) {
    await call(planPrintRun, { month });
    if ((await call(getPrintRun, { month })).data.files.some(({ fetched_at }) => fetched_at === null))
      post.push(...(await rowsOf(await call(exportMailing, { month }))));
  }
  const { id } = (await call(takeLetters, { form: 'csv', unattended: true })).data;
  if (id !== null) {
    post.push(...(await rowsOf(await call(getLettersCsv, { id }))));
    await call(reportLetters, { id, is_output: true });
  }
  return post;
}

async function payAt(url) {
  const [visitor, token] = [server.visitor(), url.split('/').at(-1)];
  const { card_amount: amount } = await visitor.data(openLink, { token });
  await stripe.notify(server, stripe.pay((await visitor.data(payByLink, { token, amount })).url));
}

it('collects three months with no clerk but for the close and the files', { timeout: 300_000 }, async () => {
  for (const level of ['warn', 'error']) vi.spyOn(server.app.log, level).mockImplementation(() => undefined);
  const { books, bank, cast } = await openCompany();
  const { db } = server;
  const { start } = await db
    .selectFrom('audit_log')
    .select(({ fn }) => fn.max('id').as('start'))
    .executeTakeFirst();
  const [months, posted, atStores, atBank] = [[], [], [], []];
  let request,
    mailsRead = 0;

  async function clerk(day) {
    if (day.endsWith('-05') && months.length < 3) {
      months.push(addMonths(monthOf(day), -1));
      await books.close(months.at(-1));
      request = await bank.request(months.at(-1), DEBIT_DAYS[months.length - 1]);
    }
    if (DEBIT_DAYS.includes(addDays(day, -1)))
      await bank.takeIn(
        debitResultOf(request.file, ({ contractId }) =>
          contractId === cast.bounced.id && months.length < 3 ? '1' : '0',
        ),
      );
    if (weekdayOf(day) !== 1) return;
    await bank.takeIn(statementOf([...atBank.splice(0), { on: day, name: 'ﾘﾈﾝｻﾌﾟﾗｲ(ｶ', amount: -88_000 }]));
    if (atStores.length > 0)
      await books.admin.call(importPaymentFiles, { files: [noticeFile(atStores.splice(0))] });
  }

  async function jobsOn(day) {
    stripe.down = STRIPE_DOWN.includes(day);
    twilio.refusal = TWILIO_DOWN.includes(day) ? [503, 20503] : null;
    for (const job of DAILY)
      await runJob(server.app, job).catch((error) =>
        expect([...STRIPE_DOWN, ...TWILIO_DOWN], error.stack).toContain(day),
      );
    if (!twilio.refusal)
      await eventually(async () =>
        expect(await db.selectFrom('outbox').selectAll().where('status', '=', 'waiting').execute()).toEqual(
          [],
        ),
      );
    for (const message of twilio.messages) twilio.settle(message, 'delivered');
  }

  async function families(day, post) {
    for (const letter of post) {
      const { 宛名: name, バーコード: barcode, 請求書番号: number } = letter;
      posted.push({ day, name, barcode });
      const remit = (by) => atBank.push({ on: day, name: `${number} ${by}`, amount: Number(letter.請求額) });
      if (barcode && ['上野 和子', '大野 茂', '加藤 ハル'].includes(name))
        atStores.push(['02', barcode, { on: day.replaceAll('-', '') }]);
      if (name === '木村 ウメ') await payAt(letter.お支払いURL);
      if (name === '工藤 勇') remit('ｸﾄﾞｳ ｲｻﾑ');
      if (name === 'さくら中央病院') remit('ｲ)ｻｸﾗｶｲ');
    }
    const mails = smtp.mailTo(cast.declined.address);
    for (const { subject, text } of mails.slice(mailsRead)) {
      if (!subject.includes('できませんでした')) continue;
      await payAt(/\S+\/pay\/\S+/.exec(text)[0]);
      await saveCard(stripe, cast.declined.family);
    }
    mailsRead = mails.length;
  }

  for (let day = '2026-11-05'; day <= '2027-02-22'; day = addDays(day, 1)) {
    await books.moveTo(day);
    await clerk(day);
    await jobsOn(day);
    await families(day, await mailingHouse(books.company.id, months.slice(-2)));
  }

  const all = (table) => db.selectFrom(table).selectAll().execute();
  const [open, reminders, charges] = [
    await all('open_items'),
    await all('reminders'),
    await all('card_charges'),
  ];
  const of = (rows, { payer_id }) =>
    rows.filter((row) => row.payer_id === payer_id).sort((a, b) => a.id - b.id);
  const byPart = (figure) =>
    Object.fromEntries(Object.entries(cast).map(([part, one]) => [part, figure(one)]));
  const nothing = (value) => byPart(() => value);

  expect(byPart((one) => sum(of(open, one), ({ remaining }) => remaining))).toEqual({
    ...nothing(0),
    never: BILLED,
    tiny: 385,
  });
  expect(sum(open, ({ remaining }) => remaining)).toBe(BILLED + 385);
  expect(byPart((one) => of(charges, one).map(({ status }) => status))).toEqual({
    ...nothing([]),
    card: ['paid', 'paid', 'paid'],
    declined: ['failed', 'paid', 'paid'],
    wary: ['failed', 'failed', 'failed'],
  });
  expect(stripe.intents.filter(({ attempts }) => attempts > 0)).toHaveLength(9);
  expect(byPart((one) => of(reminders, one).map(({ stage_name }) => stage_name))).toEqual({
    ...nothing([]),
    bounced: ['1回目', '1回目'],
    never: ['1回目', '2回目', '最終'],
  });
  const days = of(reminders, cast.never).map(({ sent_on }) => sent_on);
  expect(Math.min(...days.slice(1).map((day, index) => countDays(days[index], day)))).toBeGreaterThan(14);

  // Each was told once of each invoice, and a slip went only where one was needed.
  expect(
    smtp.mailTo(cast.card.address).filter(({ subject }) => subject.includes('カード決済のお知らせ')),
  ).toHaveLength(3);
  expect(twilio.messages).toHaveLength(6);
  const slipsTo = (name) =>
    posted.filter((letter) => letter.name === name).map(({ barcode }) => barcode !== '');
  expect(['青木 良子', '上野 和子', '江口 清'].map(slipsTo)).toEqual([
    [],
    [false, true, false, true, false, true],
    [false, false, false],
  ]);

  const clerks = await db
    .selectFrom('audit_log')
    .innerJoin('accounts', 'accounts.id', 'account_id')
    .select('action')
    .distinct()
    .where('audit_log.id', '>', start)
    .where('accounts.person_id', 'is', null)
    .orderBy('action')
    .execute();
  expect(clerks.map(({ action }) => action)).toEqual([
    'access.logIn',
    'closing.close',
    'debits.file',
    'debits.request',
    'imports.paymentFiles',
  ]);
  await books.expectSound();
});
