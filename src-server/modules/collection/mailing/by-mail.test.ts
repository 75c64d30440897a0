import { afterAll, beforeEach, expect, it, vi } from 'vitest';
import { createPayer, getPayer } from '@shared/api/billing/payers';
import { getInvoiceMailing, getUndelivered, planPrintRun } from '@shared/api/collection/mailing';
import * as mail from '@shared/api/families/mail';
import {
  deliveries,
  getTemplates,
  previewNotice,
  resendDelivery,
  scheduleNotice,
} from '@shared/api/messages/notices';
import { PaymentType } from '@shared/enums/billing';
import { BillRecipient } from '@shared/enums/contracts';
import { PayerType } from '@shared/enums/payers';
import { Role } from '@shared/enums/roles';
import { systemActor } from '@server/core/actor';
import { runJob } from '@server/core/job';
import { run } from '@server/core/run';
import { sendNotices } from '@server/modules/messages/notices/send-notices';
import { deliverMail, deliverSms } from '@server/modules/office/outbox/delivery-jobs';
import { eventually } from '@server/testing/eventually';
import { startMailServer } from '@server/testing/mail-server';
import { proveAddress } from '@server/testing/proved-mail';
import { familyOf, saveCard } from '@server/testing/saved-cards';
import { startStripe } from '@server/testing/stripe';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';
import { startTwilio } from '@server/testing/twilio';
import { chargeSavedCards } from '../card/saved/charge-saved-cards';
import { planPrintRun as planning } from './print-run';

const smtp = await startMailServer();
const twilio = await startTwilio();
const stripe = await startStripe();
afterAll(() => smtp.stop());
afterAll(() => twilio.stop());
afterAll(() => stripe.stop());
const HOME = 'https://hiyori.example.test';
const server = useTestServer({ env: { ...smtp.env, ...twilio.env, ...stripe.env, HIYORI_PUBLIC_URL: HOME } });
const month = '2026-10';
const USE = { A: ['2026-10-22', '2026-10-31'] };

let books;
let serial = 0;
beforeEach(async () => {
  vi.spyOn(server.app.log, 'warn').mockImplementation(() => undefined);
  books = await openBooks(server);
});

const change = (table, id, values) => server.db.updateTable(table).set(values).where('id', '=', id).execute();

/** The server's own workers may be woken too, so it ends when nothing is in their hands. */
async function work() {
  for (const job of [sendNotices, deliverSms, deliverMail]) await runJob(server.app, job);
  const waiting = server.db.selectFrom('outbox').select('id').where('status', '=', 'waiting');
  await eventually(async () =>
    expect(await waiting.where('attempts', '>', 0).where('last_error', 'is', null).execute()).toEqual([]),
  );
}

/** A contractor who chose no paper and has proved an address. */
async function addFamily({ account = true, birthday = '1940-03-05', ...fields } = {}) {
  const stay = await books.addStay(USE, { paperless: true, ...fields });
  const [address, mobile] = [`to${++serial}@example.test`, `0807100${String(serial).padStart(4, '0')}`];
  await change('people', stay.user_id, { birthday, mobile: account ? mobile : null });
  await proveAddress(server, smtp, books.admin, address, stay.payer_id);
  if (account) await books.company.addAccount(Role.Contractor, { person_id: stay.user_id, login: mobile });
  return { ...stay, address, mobile };
}

async function addOffice(payer_id) {
  const address = `to${++serial}@example.test`;
  await proveAddress(server, smtp, books.admin, address, payer_id);
  const { version } = await books.admin.data(getPayer, { id: payer_id });
  await books.admin.call(mail.setPaperless, { id: payer_id, version, paperless: true });
  return { payer_id, address };
}

/** All but the proof. */
const mailTo = ({ address }) => smtp.mailTo(address).slice(1);
const smsTo = ({ mobile }) => twilio.messages.filter(({ To }) => To === `+81${mobile.slice(1)}`);
const plan = () => books.admin.data(planPrintRun, { month }).then(work);
async function stateOf({ payer_id }) {
  const invoices = server.db.selectFrom('invoices').select('id').where('payer_id', '=', payer_id);
  return (await books.admin.data(getInvoiceMailing, await invoices.executeTakeFirstOrThrow())).state;
}
async function notify(kind, more) {
  const { body } = (await books.admin.data(getTemplates)).find(
    (each) => each.kind === kind && each.channel === 'sms',
  );
  await books.admin.call(scheduleNotice, { kind, channel: 'sms', body, month, at_once: true, ...more });
  await work();
}

it('mails each invoice that its reader can open, once and with no name, and posts the rest', async () => {
  const family = await addFamily();
  const landline = await addFamily({ account: false });
  const locked = await addFamily({ account: false, birthday: null });
  const onPaper = await addFamily({ paperless: false });
  const guardian = await addFamily({
    ...{ bill_recipient: BillRecipient.other, recipient_name: '後見人', recipient_address: '札幌市北区1-1' },
  });
  const { id } = await books.admin.data(createPayer, {
    name: '福祉事務所',
    payer_type: PayerType.welfareOffice,
  });
  const supported = await books.addStay(USE);
  await change('contracts', supported.id, { main_payer_id: id });
  await change('people', supported.user_id, { birthday: '1938-01-02' });
  const office = await addOffice(id);
  const inside = await books.addStay(USE, { payment_type: PaymentType.consolidated });
  const contract = server.db.selectFrom('contracts').select('main_payer_id').where('id', '=', inside.id);
  const facility = await addOffice((await contract.executeTakeFirst()).main_payer_id);
  await books.company.addAccount(Role.CustomerSu);
  await books.close(month);
  await plan();
  await plan();

  const mailed = [family, landline, guardian, office, facility];
  for (const each of mailed) {
    expect([await stateOf(each), mailTo(each).length]).toEqual(['notified', 1]);
    const [{ subject, text, unsubscribe }] = mailTo(each);
    expect(subject + text).not.toMatch(new RegExp(`佐藤|病棟|${books.company.facility.name}`));
    expect(text).toContain(/<(.*)>/.exec(unsubscribe)[1]);
  }
  const holding = (words) => mailed.map((each) => mailTo(each)[0].text.includes(words));
  expect(holding(`${HOME}/pay/`)).toEqual([true, true, true, true, false]);
  expect(holding('マイページ')).toEqual([true, false, false, false, false]);
  expect(holding('ログイン')).toEqual([false, false, false, false, true]);
  for (const each of [locked, onPaper]) expect([await stateOf(each), mailTo(each)]).toEqual(['filed', []]);
  expect([family, guardian].flatMap(smsTo)).toEqual([]);
});

it.each([
  ['550 5.1.1 User unknown', 'to_print', true],
  ['550 No such user here', 'to_print', true],
  ['550 5.7.1 Rejected by policy', 'to_print', false],
  ['552 5.2.2 Mailbox full', 'notified', false],
  ['450 4.2.0 Greylisted', 'notified', false],
  ['553 5.7.1 Sender address rejected', 'notified', false],
])('answered %s, an invoice is %s, and the address marked: %s', async (reply, state, marked) => {
  const family = await addFamily();
  await books.close(month);
  smtp.refusals.set(family.address, reply);
  await plan();
  smtp.refusals.clear();
  await books.moveTo('2026-11-08');
  await work();
  const { current } = await books.admin.data(mail.getPayerMail, { id: family.payer_id });
  expect([await stateOf(family), current.refused_on !== null]).toEqual([state, marked]);
  expect(mailTo(family)).toHaveLength(state === 'notified' ? 1 : 0);
  expect(await books.admin.data(getUndelivered)).toHaveLength(state === 'notified' ? 0 : 1);
});

it('posts an invoice whose mail bounced later, and uses the address again only once it is proved anew', async () => {
  const family = await addFamily({ account: false });
  const { payer_id: id, address } = family;
  await books.close(month);
  await plan();
  await books.moveTo('2026-11-07');
  expect((await books.admin.send(mail.markBounced, { id, address, since: '2026-11-07' })).status).toBe(422);
  await books.admin.call(mail.markBounced, { id, address, since: '2026-11-05' });
  expect(await stateOf(family)).toBe('to_print');
  await notify('payment_due');
  expect(mailTo(family)).toHaveLength(1);

  await proveAddress(server, smtp, books.admin, address, id);
  await notify('payment_due');
  expect(mailTo(family).at(-1).subject).toContain('お支払期限のご案内');
  expect(await stateOf(family)).toBe('to_print');
});

it("stops by a mail's own link, even what waits for the server, and holds back what a death overtakes", async () => {
  const [leaving, bereaved] = [await addFamily(), await addFamily()];
  await notify('one_off', { body: '年末の窓口のご案内です。', month: null, send_on: null });
  await books.close(month);
  await notify('payment_due');
  const [, token] = /\/mail\/stop\/(\w+)/.exec(mailTo(leaving).at(-1).text);
  const before = [leaving, bereaved].map((each) => mailTo(each).length);
  smtp.line.down = true;
  await plan();
  const stop = () => server.visitor().data(mail.stopMail, { token });
  const sender = () => server.visitor().data(mail.checkStopLink, { token });
  expect(await sender()).toMatchObject({ company_id: books.company.id });
  expect([await stop(), await stop(), await sender()]).toEqual([{ stopped: true }, { stopped: false }, null]);
  await change('people', bereaved.user_id, { died_on: '2026-11-05' });
  smtp.line.down = false;
  await books.moveTo('2026-11-06');
  await work();
  expect([leaving, bereaved].map((each) => mailTo(each).length)).toEqual(before);
  expect([await stateOf(leaving), await stateOf(bereaved)]).toEqual(['to_print', 'on_hold']);
});

it('needs no clerk where a notice is scheduled, and nobody hears twice', async () => {
  const [family, onPaper] = [await addFamily(), await addFamily({ paperless: false })];
  // The notice leaves out a bill to someone else, but its contractor chose no paper.
  const elsewhere = await addFamily();
  await books.setBilling(elsewhere, { bill_recipient: BillRecipient.other, recipient_name: '後見人' });
  await books.close(month);
  const preview = await books.admin.data(previewNotice, { kind: 'invoice_issued', channel: 'sms', month });
  expect(preview).toMatchObject({ count: 2, mail_count: 2 });
  await notify('invoice_issued', { body: '【{会社名}】{利用月}分の請求書ができました。' });
  expect([await stateOf(family), await stateOf(elsewhere)]).toEqual(['notified', 'notified']);
  expect(mailTo(family)[0].text).toContain(`2026年10月分の請求書ができました。\n${HOME}/pay/`);

  await books.admin.call(mail.removePayerMail, { id: onPaper.payer_id });
  await plan();
  await notify('invoice_issued');
  const heard = [family, onPaper, elsewhere].map((each) => [mailTo(each).length, smsTo(each).length]);
  expect(heard).toEqual([
    [1, 0],
    [1, 0],
    [0, 1],
  ]);
});

it("mails a guardian their invoice, though the contractor has had its card's announcement", async () => {
  const stay = await books.addStay(USE, {
    ...{ paperless: true, payment_type: PaymentType.card },
    ...{ bill_recipient: BillRecipient.other, recipient_name: '後見人', recipient_address: '札幌市北区1-1' },
  });
  const guardian = { address: `to${++serial}@example.test` };
  await change('people', stay.user_id, { birthday: '1940-03-05' });
  await proveAddress(server, smtp, books.admin, guardian.address, stay.payer_id);
  server.app.settings.stripe.companyId = books.company.id;
  const contractor = await familyOf(server, books, stay.user_id);
  await saveCard(stripe, contractor);
  await books.close(month);
  await books.moveTo('2026-11-06');
  await runJob(server.app, chargeSavedCards);
  await plan();
  expect([smsTo({ mobile: contractor.login }).length, mailTo(guardian).length]).toEqual([1, 1]);
});

it('resends by SMS a notice whose address was refused', async () => {
  const family = await addFamily();
  await books.close(month);
  smtp.refusals.set(family.address, 550);
  await notify('payment_due');
  const [{ id }] = await books.admin.data(deliveries.page, { result: 'failed' });
  await books.admin.call(resendDelivery, { id });
  expect(await twilio.next(family.mobile)).toContain('/users/billdetail/');
});

it("queues what the server can send, from a command that has none of the server's settings", async () => {
  const [mailed, texted] = [await addFamily(), await addFamily()];
  await books.admin.call(mail.removePayerMail, { id: texted.payer_id });
  await books.close(month);
  const bare = {
    ...server.app,
    settings: { ...server.app.settings, mail: null, sms: null, publicUrl: null },
  };
  await run(bare, { actor: systemActor(books.company.id, 'コマンド') }, planning, { month });
  await work();
  expect(mailTo(mailed)[0].text).toContain(`${HOME}/pay/`);
  expect(await twilio.next(texted.mobile)).toContain(`${HOME}/users/billdetail/`);
});
