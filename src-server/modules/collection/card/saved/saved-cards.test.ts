import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterAll, afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { getInvoicePdf, getIssuedPdf, reissueInvoice } from '@shared/api/billing/invoices';
import { previewReminders } from '@shared/api/collection/arrears';
import { getCardBill, startCheckout } from '@shared/api/collection/card';
import {
  exportMailing,
  getInvoiceMailing,
  getUndelivered,
  planPrintRun,
} from '@shared/api/collection/mailing';
import * as api from '@shared/api/collection/saved-cards';
import { getOwnInvoice } from '@shared/api/families/personal-bills';
import { previewNotice } from '@shared/api/messages/notices';
import { updatePerson } from '@shared/api/people/persons';
import { changeContractor } from '@shared/api/stays/contracts';
import { recordDeath } from '@shared/api/stays/deaths';
import { PaymentType } from '@shared/enums/billing';
import { MailState } from '@shared/enums/mailing';
import { runJob } from '@server/core/job';
import { sendNotices } from '@server/modules/messages/notices/send-notices';
import { deliverSms } from '@server/modules/office/outbox/delivery-jobs';
import { holdRestored } from '@server/modules/office/outbox/holds';
import { describeOnBoth } from '@server/testing/databases';
import { eventually } from '@server/testing/eventually';
import { unnamedInLog } from '@server/testing/log-words';
import { hasPoppler, pagesOf } from '@server/testing/pdf-text';
import { agreeToCard, familyOf, saveCard, visitAt } from '@server/testing/saved-cards';
import { startStripe } from '@server/testing/stripe';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';
import { startTwilio } from '@server/testing/twilio';
import { setUpWaysToPay } from '@server/testing/ways-to-pay';
import { watchCheckouts } from '../watch-checkouts';
import { chargeSavedCards } from './charge-saved-cards';
import { watchSavedCards } from './watch-saved-cards';
import { Relationship } from '@shared/enums/people';

const [stripe, twilio] = [await startStripe(), await startTwilio()];
afterAll(() => [stripe, twilio].forEach((fake) => fake.stop()));

describeOnBoth('a saved card', (kind) => {
  const server = useTestServer({ kind, env: { ...stripe.env, ...twilio.env } });
  let books, stay, family, card, invoice;
  const job = () => runJob(server.app, chargeSavedCards);
  const ours = (table) => server.db.selectFrom(table).selectAll().where('company_id', '=', books.company.id);
  const charge = () => ours('card_charges').orderBy('id', 'desc').executeTakeFirst();
  const taken = () =>
    stripe.intents.filter(({ status }) => status === 'succeeded').map(({ amount }) => amount);
  const paid = async () =>
    (await ours('ledger_entries').where('method', '=', PaymentType.card).execute()).map(
      ({ amount }) => -amount,
    );
  const told = () =>
    twilio.messages.filter(({ To }) => To.endsWith(family.login.slice(1))).map(({ Body }) => Body);
  const asFamily = async (endpoint, input) => (await family.signIn()).data(endpoint, input);

  /** Runs the job on a day, and waits until its messages have been tried. */
  async function day(date) {
    await books.moveTo(date);
    await job();
    await runJob(server.app, deliverSms);
    if (!twilio.refusal)
      await eventually(async () =>
        expect(await ours('outbox').where('status', '=', 'waiting').execute()).toEqual([]),
      );
  }

  beforeEach(async () => {
    Object.assign(stripe, { before: null, after: null, down: false, now: server.app.clock });
    twilio.refusal = null;
    stripe.intents.length = 0;
    vi.spyOn(server.app.log, 'warn').mockImplementation(() => undefined);
    books = await openBooks(server);
    await setUpWaysToPay(server, books.company);
    server.app.settings.stripe.companyId = books.company.id;
    stay = await books.addStay({ A: ['2026-10-01', '2026-10-10'] }, { payment_type: PaymentType.card });
    family = await familyOf(server, books, stay.user_id);
    card = await saveCard(stripe, family);
    [invoice] = await books.close('2026-10');
  });
  afterEach(async () => {
    await books.moveTo('2027-03-01');
    await books.expectSound();
    expect(await unnamedInLog(server.db)).toEqual([]);
  });

  it('is announced the day after the close and charged on that day, once, with its consent on record', async () => {
    expect(await books.admin.data(api.getPayerCard, { id: stay.payer_id })).toMatchObject({
      last4: '4242',
      authenticated: true,
      consent: expect.stringContaining('請求書1通につき、1回だけ'),
    });
    await day('2026-11-05');
    expect(told()).toEqual([]);
    expect(await asFamily(getOwnInvoice, invoice)).toMatchObject({ card_on: '2026-11-15' });
    for (const date of ['2026-11-06', '2026-11-07', '2026-11-14', '2026-11-15 08:00']) await day(date);
    expect(told()).toEqual([expect.stringMatching(/10月分のご請求¥?5,500円?を、2026年11月15日に/)]);
    expect(taken()).toEqual([]);

    for (const date of ['2026-11-15', '2026-11-15 11:00', '2026-11-16']) await day(date);
    expect(await stripe.notify(server, stripe.intents[0])).toBe(200);
    expect([taken(), await paid(), (await charge()).status]).toEqual([[5_500], [5_500], 'paid']);
    expect(JSON.stringify(stripe.intents) + told().join()).not.toMatch(/佐藤|さくら|\/pay\//);
    if (hasPoppler)
      expect(pagesOf(await books.admin.call(getIssuedPdf, invoice))[0]).toContain(
        '2026年11月15日に、ご登録のカードで',
      );

    await stripe.notify(
      server,
      stripe.takeBack('refund', { payment_intent: stripe.intents[0].id }, 5_500, 'succeeded'),
    );
    await day('2026-11-17');
    expect([taken(), (await asFamily(getCardBill)).amount]).toEqual([[5_500], 5_500]);
  });

  it('is charged once when workers, the watcher and webhooks race', async () => {
    await day('2026-11-06');
    await books.moveTo('2026-11-15');
    stripe.after = (call) => void (call.endsWith('/confirm') && stripe.notify(server, stripe.intents[0]));
    await Promise.all([job(), job(), job(), runJob(server.app, watchCheckouts)]);
    expect([stripe.intents.map(({ attempts }) => attempts), await paid()]).toEqual([[1], [5_500]]);
  });

  it.each(['POST /v1/payment_intents', '/confirm'])(
    'is charged once when Stripe falls silent after %s',
    async (step) => {
      await day('2026-11-06');
      await books.moveTo('2026-11-15');
      stripe.after = (call) =>
        call.endsWith(step) && !stripe.down && (stripe.down = true) ? 'hang up' : null;
      await expect(job()).rejects.toThrow();
      expect(await paid()).toEqual([]);

      Object.assign(stripe, { after: null, down: false });
      await books.moveTo('2026-11-17');
      await runJob(server.app, watchCheckouts);
      await job();
      expect([taken(), await paid()]).toEqual([[5_500], [5_500]]);
    },
  );

  // Only a server's database can be shared with another process.
  if (kind === 'server')
    it('is charged once when its worker is killed between charging and recording', async () => {
      await day('2026-11-06');
      await books.moveTo('2026-11-15');
      const env = {
        ...stripe.env,
        DATABASE_URL: server.app.settings.database.url,
        STRIPE_COMPANY_ID: books.company.id,
      };
      const script = [
        '--import',
        'tsx',
        'src-server/testing/charge-cards.ts',
        server.app.clock().toISOString(),
      ];
      const worker = spawn(process.execPath, script, { env, stdio: 'inherit' });
      const exit = once(worker, 'exit');
      stripe.after = (call) => call.endsWith('/confirm') && worker.kill('SIGKILL') && exit;
      expect([(await exit)[1], taken(), await paid()]).toEqual(['SIGKILL', [5_500], []]);

      stripe.after = null;
      await Promise.all([job(), job()]);
      expect([stripe.intents.map(({ attempts }) => attempts), await paid()]).toEqual([[1], [5_500]]);
    });

  it('is not charged again by a database from before the charge', async () => {
    await day('2026-11-06');
    const { customer } = card;
    stripe.intents.push({
      ...{ id: 'pi_forgotten', status: 'succeeded', amount: 5_500, amount_received: 5_500, currency: 'jpy' },
      ...{ customer, livemode: true, metadata: { hiyori_debt: `${stay.payer_id} 2026-10` } },
    });
    await day('2026-11-15');
    expect([taken(), await paid()]).toEqual([[5_500], [5_500]]);
  });

  it.each([
    ['stolen', 'カード会社の承認が得られない'],
    ['expired', 'カードの有効期限切れ'],
    ['wary', 'カード会社の本人認証が必要'],
    ['detached', '登録のカードが使えない'],
  ])(
    'asks for payment by hand when it is %s, is not tried again, and gives a slip a week later',
    async (fault, words) => {
      const mailing = async () => (await books.admin.call(exportMailing, { month: '2026-10' })).toString();
      const state = async () => (await books.admin.data(getInvoiceMailing, invoice)).state;
      await day('2026-11-06');
      await books.admin.call(planPrintRun, { month: '2026-10' });
      expect(await mailing()).not.toMatch(/\d{44}/);
      Object.assign(card, fault === 'detached' ? { customer: null } : { kind: fault });
      for (const date of ['2026-11-15', '2026-11-16', '2026-11-21']) await day(date);
      expect(told().slice(1)).toEqual([expect.stringContaining('決済できませんでした')]);
      expect(stripe.intents.length).toBeLessThan(2);
      expect(await asFamily(getOwnInvoice, invoice)).toMatchObject({
        pay_by: PaymentType.card,
        card_failure: words,
      });
      expect(await state()).toBe(MailState.filed);

      await day('2026-11-22');
      expect(await state()).toBe(MailState.toPrint);
      await books.admin.call(planPrintRun, { month: '2026-10' });
      expect(await mailing()).toMatch(/\d{44}/);
      expect([await state(), await paid()]).toEqual([MailState.filed, []]);
    },
  );

  it('takes only what is still owed, and nothing while its holder is paying by hand', async () => {
    await day('2026-11-06');
    await books.pay(stay, 500);
    await books.moveTo('2026-11-15');
    await asFamily(startCheckout, { amount: 5_000 });
    await job();
    expect(taken()).toEqual([]);

    await books.moveTo('2026-11-15 12:00');
    await runJob(server.app, watchCheckouts);
    // More comes between Stripe's making of the payment and its confirmation.
    stripe.after = async (call) => {
      if (call !== 'POST /v1/payment_intents') return;
      stripe.after = null;
      await books.pay(stay, 1_000);
    };
    await job();
    await job();
    expect([taken(), await paid()]).toEqual([[4_000], [4_000]]);
  });

  it('is replaced without losing an announced charge, and once removed is neither charged nor kept at Stripe', async () => {
    await day('2026-11-06');
    const second = await saveCard(stripe, family, 'good', '4444');
    await runJob(server.app, watchSavedCards);
    expect([card.customer, second.customer]).toEqual([null, stripe.customers.at(-1).id]);
    expect(await asFamily(api.getOwnCard)).toMatchObject({
      card: { last4: '4444' },
      invoices: [{ card_on: '2026-11-15' }],
    });

    const client = await family.signIn();
    const late = stripe.save(await agreeToCard(client));
    stripe.down = true;
    vi.spyOn(server.app.log, 'error').mockImplementation(() => undefined);
    await client.call(api.removeOwnCard);
    stripe.down = false;
    await stripe.notify(server, late);
    await runJob(server.app, watchSavedCards);
    await day('2026-11-15');
    expect(await charge()).toMatchObject({ status: 'dropped', reason: 'no_card' });
    expect([taken(), second.customer, stripe.cards.at(-1).customer]).toEqual([[], null, null]);

    // Consent given now does not reach back.
    await saveCard(stripe, family);
    await day('2026-11-30');
    expect([taken(), (await asFamily(api.getOwnCard)).invoices[0].card_on]).toEqual([[], null]);
  });

  it.each(['stopped', 'declined', 'disputed'])(
    'is not tried for the reissue of an invoice whose charge was %s',
    async (end) => {
      if (end === 'stopped') await books.admin.call(api.stopCharge, invoice);
      if (end === 'declined') card.kind = 'poor';
      for (const date of ['2026-11-06', '2026-11-15']) await day(date);
      if (end === 'disputed')
        await stripe.notify(
          server,
          stripe.takeBack('dispute', { payment_intent: stripe.intents[0].id }, 5_500, 'lost'),
        );
      const before = [stripe.intents.length, told()];
      expect(before[0]).toBe(end === 'stopped' ? 0 : 1);

      const reissued = await books.admin.data(reissueInvoice, { id: invoice.id, reason: '宛名の訂正' });
      for (const date of ['2026-11-16', '2026-11-25']) await day(date);
      expect([stripe.intents.length, told()]).toEqual(before);
      expect(await asFamily(getOwnInvoice, reissued)).toMatchObject({
        due: 5_500,
        pay_by: end === 'declined' ? PaymentType.store : PaymentType.card,
      });
    },
  );

  it('waits a day after a restore, and then takes only what the payments entered since have left', async () => {
    await day('2026-11-06');
    await books.moveTo('2026-11-15');
    await holdRestored(server.db, server.app.clock());
    onTestFinished(() => server.db.deleteFrom('restores').execute());
    await day('2026-11-15 15:00');
    expect(taken()).toEqual([]);
    await books.pay(stay, 5_000, { paid_on: '2026-11-14' });
    await day('2026-11-16 15:00');
    expect(taken()).toEqual([500]);
  });

  it('is announced anew for an invoice that is reissued before its day', async () => {
    await day('2026-11-06');
    await books.admin.call(reissueInvoice, { id: invoice.id, reason: '宛名の訂正' });
    for (const date of ['2026-11-07', '2026-11-15']) await day(date);
    expect([taken(), told()[1]]).toEqual([[], expect.stringContaining('11月16日に')]);
    await day('2026-11-16');
    expect(await paid()).toEqual([5_500]);
  });

  it('is not tried again for an invoice that was reissued while its decline was on the way', async () => {
    await day('2026-11-06');
    await declineUnheard();
    await books.admin.call(reissueInvoice, { id: invoice.id, reason: '宛名の訂正' });
    await day('2026-11-15 11:00');
    await runJob(server.app, watchCheckouts);
    for (const date of ['2026-11-16', '2026-11-25']) await day(date);
    expect([stripe.intents.length, told().slice(1)]).toEqual([
      1,
      [expect.stringContaining('できませんでした')],
    ]);
  });

  async function declineUnheard() {
    card.kind = 'poor';
    stripe.after = (call) => (call.endsWith('/confirm') && (stripe.down = true) ? 'hang up' : null);
    await expect(day('2026-11-15')).rejects.toThrow();
    Object.assign(stripe, { after: null, down: false });
  }

  async function handOver() {
    const other = await books.addStay({}, { payment_type: PaymentType.card });
    await saveCard(stripe, await familyOf(server, books, other.user_id));
    const { version } = await ours('contracts').where('id', '=', stay.id).executeTakeFirst();
    await books.admin.call(changeContractor, {
      ...{ id: stay.id, version, contractor_user_id: other.user_id, reason: '交代' },
      ...{ relationship: Relationship.child, payment_type: PaymentType.card },
    });
  }

  it("is not charged once its holder has ceased to be the contractor, nor is the new one's", async () => {
    await day('2026-11-06');
    await handOver();
    for (const date of ['2026-11-07', '2026-11-15', '2026-11-25']) await day(date);
    expect([taken(), (await charge()).reason]).toEqual([[], 'changed']);
  });

  it('sends a former contractor no news of a decline that is learnt late', async () => {
    await day('2026-11-06');
    await declineUnheard();
    await handOver();
    await runJob(server.app, watchCheckouts);
    await day('2026-11-16');
    expect([(await charge()).status, told().length]).toEqual(['failed', 1]);
  });

  it('gives way to a slip when a new number closes its account after the paper said that nothing need be done', async () => {
    await day('2026-11-06');
    await books.admin.call(planPrintRun, { month: '2026-10' });
    await books.admin.call(exportMailing, { month: '2026-10' });
    const person = await ours('people').where('id', '=', stay.user_id).executeTakeFirst();
    await books.admin.call(updatePerson, { ...person, mobile: '08071009999' });
    for (const date of ['2026-11-07', '2026-11-14']) await day(date);
    expect(await books.admin.data(getUndelivered)).toEqual([{ month: '2026-10', count: 1 }]);
    await books.admin.call(planPrintRun, { month: '2026-10' });
    expect((await books.admin.call(exportMailing, { month: '2026-10' })).toString()).toMatch(/\d{44}/);
    if (hasPoppler)
      expect(pagesOf(await books.admin.call(getInvoicePdf, invoice))[0]).toContain('ご登録内容の変更');
  });

  it('is neither announced nor charged when a death overtakes an announcement that waits', async () => {
    twilio.refusal = [503, 20503];
    await day('2026-11-06');
    const { id, version } = await ours('people').where('id', '=', stay.user_id).executeTakeFirst();
    await books.admin.call(recordDeath, { id, version, died_on: '2026-11-05' });
    await runJob(server.app, sendNotices);
    twilio.refusal = null;
    for (const date of ['2026-11-07', '2026-11-15']) await day(date);
    expect([(await ours('outbox').executeTakeFirst()).status, told(), taken()]).toEqual([
      'cancelled',
      [],
      [],
    ]);
  });

  it('is promised to nobody once the company takes no cards', async () => {
    server.app.settings.stripe.companyId = -1;
    expect((await asFamily(api.getOwnCard)).invoices).toMatchObject([{ card_on: null }]);
    const notice = { kind: 'payment_due', channel: 'sms', month: '2026-10' };
    expect(await books.admin.data(previewNotice, notice)).toMatchObject({ count: 1 });
  });

  it('is said to be saved in the tab that saved it, though another has been opened since', async () => {
    const client = await family.signIn();
    const [first, second] = [await agreeToCard(client), await agreeToCard(client)];
    stripe.save(first, 'good', '4444');
    expect(await client.data(api.checkSavingCard, visitAt(stripe, second))).toEqual({ saved: false });
    expect(await client.data(api.checkSavingCard, visitAt(stripe, first))).toEqual({ saved: true });
  });

  it('states a new day after an outage at Stripe, or when its announcement did not arrive', async () => {
    twilio.refusal = [400, 21610];
    await day('2026-11-06');
    await eventually(async () => expect((await ours('outbox').executeTakeFirst()).status).toBe('failed'));
    twilio.refusal = null;
    await day('2026-11-15');
    expect([taken(), told()]).toEqual([[], [expect.stringContaining('11月20日に')]]);

    stripe.down = true;
    await expect(day('2026-11-20')).rejects.toThrow();
    stripe.down = false;
    await books.moveTo('2026-11-23');
    await runJob(server.app, watchCheckouts);
    await day('2026-11-23');
    expect([taken(), told()[1]]).toEqual([[], expect.stringContaining('11月28日に')]);
    await day('2026-11-28');
    expect(await paid()).toEqual([5_500]);
  });

  it('is not reminded of what it is still to pay, though an outage took it past the due date', async () => {
    await books.moveTo('2026-12-08');
    const preview = () => books.admin.data(previewReminders, { channel: 'letter' });
    await day('2026-12-08');
    expect(await preview()).toMatchObject({ ready: [], left_out: [{ reason: 'card_coming' }] });
    await asFamily(api.removeOwnCard);
    expect((await preview()).ready).toMatchObject([{ amount: 5_500 }]);
  });

  it('is never charged unannounced: three lost messages lead to a slip', async () => {
    twilio.refusal = [400, 21610];
    for (const date of ['2026-11-06', '2026-11-07', '2026-11-08', '2026-11-09']) {
      await day(date);
      await eventually(async () =>
        expect(await ours('outbox').where('status', '=', 'waiting').execute()).toEqual([]),
      );
    }
    await day('2026-11-16');
    expect([taken(), (await charge()).reason]).toEqual([[], 'unannounced']);
    if (hasPoppler)
      expect(pagesOf(await books.admin.call(getInvoicePdf, invoice)).join()).toContain('払込票');
  });

  it('is saved only with the words that were shown, and by someone who signs for a card payer', async () => {
    const client = await family.signIn();
    const { consent } = await client.data(api.getOwnCard);
    expect((await client.send(api.startSavingCard, { consent, agreed: false })).status).toBe(422);
    expect((await client.send(api.startSavingCard, { consent: '同意', agreed: true })).status).toBe(409);
    const visit = visitAt(stripe, await agreeToCard(client));
    expect(await client.data(api.checkSavingCard, visit)).toEqual({ saved: false });
    expect((await client.send(api.checkSavingCard, { ...visit, simulation: true })).status).toBe(409);
    await books.setPaymentType(stay, PaymentType.store);
    expect((await client.send(api.startSavingCard, { consent, agreed: true })).status).toBe(409);
    await day('2026-11-06');
    expect(await charge()).toBeUndefined();
  });
});
