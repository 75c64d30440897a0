import { afterAll, afterEach, beforeEach, expect, it, vi } from 'vitest';
import * as api from '@shared/api/collection/card';
import { recordRefund, reverseEntry } from '@shared/api/billing/ledger';
import { Role } from '@shared/enums/roles';
import { runJob } from '@server/core/job';
import { readSettings } from '@server/core/settings';
import { bankOf, debitResultOf } from '@server/testing/bank-files';
import { describeOnBoth } from '@server/testing/databases';
import { unnamedInLog } from '@server/testing/log-words';
import { startStripe } from '@server/testing/stripe';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';
import { watchReturns } from './follow-returns';
import { watchCheckouts } from './watch-checkouts';

const stripe = await startStripe();
afterAll(() => stripe.stop());

describeOnBoth('card payment', (kind) => {
  const server = useTestServer({ kind, env: stripe.env });
  let books, mother, invoices, family;
  const watch = () => runJob(server.app, watchCheckouts);
  const start = (input = { amount: 8_250 }) => family.data(api.startCheckout, input);
  const due = async () => (await family.data(api.getCardBill)).amount;
  const payments = async () =>
    (
      await server.db
        .selectFrom('ledger_entries')
        .select('amount')
        .where('company_id', '=', books.company.id)
        .where('method', '=', 3)
        .orderBy('id')
        .execute()
    ).map(({ amount }) => -amount);

  beforeEach(async () => {
    books = await openBooks(server);
    server.app.settings.stripe.companyId = books.company.id;
    mother = await books.addStay({ A: ['2026-10-01', '2026-10-10'] });
    await books.addStay(
      { A: ['2026-10-01', '2026-10-05'] },
      { name: '佐藤 正治', contractor_user_id: mother.user_id },
    );
    invoices = await books.close('2026-10');
    family = await books.company.signIn(Role.Contractor, { person_id: mother.user_id });
  });
  afterEach(() => books.expectSound());

  it('settles all that is due, once, when webhooks race the return and then come out of order', async () => {
    const { id, url } = await start();
    const stale = { ...stripe.sessionAt(url), status: 'expired' };
    expect(JSON.stringify(stale.fields)).not.toMatch(/佐藤|さくら/);
    expect((await family.data(api.checkCheckout, { id })).status).toBe('open');
    expect(await payments()).toEqual([]);

    const paid = stripe.pay(url);
    const answers = await Promise.all([
      stripe.notify(server, paid),
      family.data(api.checkCheckout, { id }),
      stripe.notify(server, paid),
    ]);
    expect(answers).toMatchObject([200, { status: 'paid', url: null, surplus: 0 }, 200]);
    await stripe.notify(server, stale);
    await stripe.notify(server, paid);
    expect([await payments(), await due()]).toEqual([[5_500, 2_750], 0]);
    expect(await unnamedInLog(server.db)).toEqual([]);
  });

  it('gives two tabs one page, and ends it before making another for the same debt', async () => {
    const tabs = await Promise.all([start(), start()]);
    expect(tabs[0]).toEqual(tabs[1]);

    const one = await start({ invoice_id: invoices[0].id, amount: 5_500 });
    expect(stripe.pay(tabs[0].url)).toBeNull();
    // Paid, but no webhook has said so yet.
    stripe.pay(one.url);
    expect((await family.send(api.startCheckout, { amount: 8_250 })).body.message).toContain(
      '金額が変わりました',
    );
    expect([await payments(), await due()]).toEqual([[5_500], 2_750]);
  });

  it('believes no forged, old or mismatched webhook, and no simulation', async () => {
    const { id, url } = await start();
    const claimed = { ...stripe.sessionAt(url), status: 'complete', payment_status: 'paid' };
    expect(await stripe.notify(server, claimed, { secret: 'whsec_other' })).toBe(400);
    expect(await stripe.notify(server, claimed, { at: new Date(server.app.clock() - 301_000) })).toBe(400);
    expect(await stripe.notify(server, { ...claimed, payment_status: 'unpaid' })).toBe(200);
    expect(await stripe.notify(server, { ...claimed, currency: 'usd' })).toBe(500);
    expect((await family.send(api.simulateCheckout, { id })).status).toBe(409);
    expect(await payments()).toEqual([]);
  });

  it('finds a payment whose webhook was lost, and ends a session whose debt was paid another way', async () => {
    const [first, second] = await Promise.all(
      invoices.map(({ id, total }) => start({ invoice_id: id, amount: total })),
    );
    await books.pay(mother, 100);
    stripe.pay(second.url);
    await watch();
    expect(stripe.pay(first.url)).toBeNull();
    expect([await payments(), await due()]).toEqual([[2_750], 5_400]);
  });

  it('tells a payer what is kept as credit, when other money came while they were paying', async () => {
    const { id, url } = await start();
    await books.pay(mother, 2_000);
    stripe.pay(url);
    expect(await family.data(api.checkCheckout, { id })).toMatchObject({ status: 'paid', surplus: 2_000 });
  });

  async function payAll() {
    const paid = stripe.pay((await start()).url);
    await stripe.notify(server, paid);
    return paid;
  }
  const owed = async () => (await family.data(api.getCardBill)).items.map(({ amount }) => amount);
  const entries = () =>
    server.db
      .selectFrom('ledger_entries')
      .selectAll()
      .where('company_id', '=', books.company.id)
      .orderBy('id')
      .execute();

  it('reopens what is refunded, once however often it is said, and settles it again if the refund fails', async () => {
    // Word of the refund comes before word of the payment.
    const paid = stripe.pay((await start()).url);
    const first = stripe.takeBack('refund', paid, 3_000, 'succeeded');
    expect(await Promise.all([1, 2, 3].map(() => stripe.notify(server, first)))).toEqual([200, 200, 200]);
    await stripe.notify(server, paid);
    expect(await owed()).toEqual([250, 2_750]);

    const second = stripe.takeBack('refund', paid, 5_250, 'pending');
    await runJob(server.app, watchReturns);
    expect(await owed()).toEqual([5_500, 2_750]);
    const stale = { ...second };
    second.status = 'failed';
    await stripe.notify(server, second);
    await stripe.notify(server, stale);
    expect(await owed()).toEqual([250, 2_750]);
    expect(await unnamedInLog(server.db)).toEqual([]);
  });

  it('reopens a disputed payment but not one that is only asked about, and settles it when the dispute is won', async () => {
    const dispute = stripe.takeBack('dispute', await payAll(), 8_250);
    for (const [status, amount] of [
      ['warning_needs_response', 0],
      ['needs_response', 8_250],
      ['under_review', 8_250],
      ['won', 0],
    ]) {
      await stripe.notify(server, Object.assign(dispute, { status }));
      expect(await due(), status).toBe(amount);
    }
  });

  it('takes a refund out of credit first, and does not repeat what a clerk has entered', async () => {
    const paid = await payAll();
    await books.pay(mother, 2_000);
    const byHand = {
      payer_id: mother.payer_id,
      refunded_on: '2026-11-05',
      amount: 500,
      method: 3,
      reason: '過入金',
    };
    await books.admin.call(recordRefund, byHand);
    await stripe.notify(server, stripe.takeBack('refund', paid, 500, 'succeeded'));
    await stripe.notify(server, stripe.takeBack('refund', paid, 1_500, 'succeeded'));
    expect((await entries()).filter(({ kind }) => kind === 'refund').map(({ amount }) => amount)).toEqual([
      500, 1_500,
    ]);
    expect(await due()).toBe(0);

    const { id } = (await entries()).find(({ amount }) => amount === -2_750);
    await books.admin.call(reverseEntry, { id, reason: 'Stripeで返金' });
    await stripe.notify(server, stripe.takeBack('refund', paid, 2_750, 'succeeded'));
    expect(await owed()).toEqual([2_750]);
  });

  it('lets no test card settle an invoice', async () => {
    const env = { ...stripe.env, STRIPE_SECRET_KEY: 'sk_test_local' };
    expect(readSettings(env)).toMatchObject({ stripe: null, ignoresTestKey: true });
    expect(readSettings({ ...env, STRIPE_ALLOW_TEST_PAYMENTS: 'true' }).stripe).not.toBeNull();
    await stripe.notify(server, { ...stripe.pay((await start()).url), livemode: false });
    expect(await payments()).toEqual([]);
  });

  it('gives a new page for a debt whose checkout was made with other keys', async () => {
    vi.spyOn(server.app.log, 'warn').mockImplementation(() => undefined);
    for (const next of [{ amount: 8_250 }, { invoice_id: invoices[0].id, amount: 5_500 }]) {
      await start();
      stripe.sessions.length = 0;
      expect(stripe.sessionAt((await start(next)).url).amount_total).toBe(next.amount);
    }
    stripe.sessions.length = 0;
    await watch();
  });

  it('offers nothing that is out for debit, until the debit fails', async () => {
    const bank = bankOf(books);
    await bank.setUp();
    await bank.addDebitStay({ A: ['2026-11-01', '2026-11-02'] }, {}, { contractor_user_id: mother.user_id });
    await books.close('2026-11');
    const { file } = await bank.request('2026-11', '2026-12-04');
    expect(await due()).toBe(8_250);
    await bank.takeIn(debitResultOf(file, () => '1'));
    expect(await due()).toBe(9_350);
  });

  it('says so while Stripe is down, and offers no card under 50 yen or with the keys of another company', async () => {
    vi.spyOn(server.app.log, 'warn').mockImplementation(() => undefined);
    stripe.down = true;
    const refusal = await family.send(api.startCheckout, { amount: 8_250 });
    stripe.down = false;
    expect(refusal.body.message).toContain('つながりませんでした');
    expect(stripe.sessionAt((await start()).url).amount_total).toBe(8_250);

    await books.pay(mother, 5_451);
    expect((await family.data(api.getCardBill, { invoice_id: invoices[0].id })).obstacle).toContain(
      '50円未満',
    );
    server.app.settings.stripe.companyId = books.company.id + 1;
    expect((await family.send(api.startCheckout, { amount: 2_799 })).body.message).toContain(
      'お取り扱いしておりません',
    );
  });
});
