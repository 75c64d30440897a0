import fc from 'fast-check';

import { afterAll, expect, it, onTestFinished } from 'vitest';
import * as api from '@shared/api/billing/closing';
import { invoices } from '@shared/api/billing/invoices';
import { balances, recordPayment, recordRefund, reverseEntry } from '@shared/api/billing/ledger';
import { settle } from '@shared/api/billing/settlement';
import { commissionStatements } from '@shared/api/billing/statements';
import { holdReminders } from '@shared/api/collection/deferrals';
import { startCheckout } from '@shared/api/collection/card';
import { planPrintRun } from '@shared/api/collection/mailing';
import { logIn } from '@shared/api/office/access';
import { PaymentType } from '@shared/enums/billing';
import { Role } from '@shared/enums/roles';
import { sum } from '@shared/kit/collections';
import { systemActor } from '@server/core/actor';
import { run } from '@server/core/run';
import { describeOnServer } from '@server/testing/databases';
import { midClose } from '@server/testing/mid-close';
import { startStripe } from '@server/testing/stripe';
import { openBooks } from '@server/testing/test-books';
import { startTestServer } from '@server/testing/test-server';
import { closeMonth } from './close-month';

const NOVEMBER = { month: '2026-11' };
const [OCTOBER_YEN, NOVEMBER_YEN] = [10 * 550, 30 * 550];
const stripe = await startStripe();
afterAll(() => stripe.stop());

/** October is closed and owed, and November is ready. `clerk` works on a second server. */
async function twoServers(kind, count) {
  const first = await startTestServer({ kind, env: stripe.env });
  const second = await startTestServer({ database: first.app.settings.database, env: stripe.env });
  onTestFinished(() => Promise.all([first.stop(), second.stop()]));
  const books = await openBooks(first);
  const stays = [];
  while (stays.length < count) stays.push(await books.addStay({ A: ['2026-10-22'] }));
  await books.close('2026-10');
  await books.moveTo('2026-12-05');
  second.setClock('2026-12-05');
  for (const { app } of [first, second]) app.settings.stripe.companyId = books.company.id;
  const clerk = second.visitor();
  await clerk.call(logIn, (await books.company.addAccount(Role.CompanySu)).credentials);

  const cash = { method: PaymentType.cash };
  return {
    ...{ first, second, books, stays, clerk },
    pay: ({ payer_id }, amount) =>
      clerk.data(recordPayment, { payer_id, amount, paid_on: '2026-12-05', ...cash }),
    refund: ({ payer_id }, amount) =>
      clerk.data(recordRefund, { payer_id, amount, refunded_on: '2026-12-05', reason: '過入金', ...cash }),
    async paidByCard({ user_id }) {
      const family = await books.company.signIn(Role.Contractor, { person_id: user_id });
      return stripe.pay((await family.data(startCheckout, { amount: OCTOBER_YEN })).url);
    },
    async owed() {
      const rows = await clerk.data(balances.page, { per_page: 100 });
      return stays.map(({ payer_id }) => rows.find(({ id }) => id === payer_id).balance);
    },
  };
}

describeOnServer('a close on one server', (kind) => {
  it('is unseen until it is whole, and holds up no payer on another', async () => {
    const { first, second, books, stays, clerk, pay, refund, paidByCard, owed } = await twoServers(kind, 7);
    const [paying, overpaying, reversed, refunded, byCard, held, leaving] = stays;
    const mistake = await pay(reversed, OCTOBER_YEN);
    await pay(refunded, OCTOBER_YEN + 700);
    const session = await paidByCard(byCard);
    await books.endStay(leaving, '2026-12-02');

    let settling;
    const closed = await midClose(
      first,
      () => books.admin.data(api.closeMonth, NOVEMBER),
      async () => {
        settling = clerk.data(settle, { id: leaving.id });

        await pay(paying, OCTOBER_YEN);
        await pay(overpaying, OCTOBER_YEN + 1_000);
        await clerk.call(reverseEntry, { id: mistake.id, reason: '誤入力' });
        await refund(refunded, 700);
        expect(await stripe.notify(second, session)).toBe(200);
        await clerk.call(holdReminders, { id: held.payer_id, reason: '相談中' });
        await clerk.call(planPrintRun, { month: '2026-10' });
        expect(await clerk.data(invoices.page, NOVEMBER)).toEqual([]);
        expect(await owed()).toEqual([0, -1_000, OCTOBER_YEN, 0, 0, OCTOBER_YEN, OCTOBER_YEN]);
        await books.expectSound();
      },
    );

    expect(closed).toMatchObject({ invoice_count: 7, total: 7 * NOVEMBER_YEN });
    // The settlement waited, so it has the next number and bills December alone.
    expect(await settling).toMatchObject({ invoice: { number: 15 }, total: 2 * 550 });
    expect((await owed()).map((amount) => amount - NOVEMBER_YEN)).toEqual([
      0,
      -1_000,
      OCTOBER_YEN,
      0,
      0,
      OCTOBER_YEN,
      OCTOBER_YEN + 2 * 550,
    ]);
    await books.expectSound();
  });

  it('loses and doubles nothing of the payments, reversals and webhooks that race it', async () => {
    const { first, second, books, stays, clerk, pay, paidByCard, owed } = await twoServers(kind, 6);
    const sessions = [await paidByCard(stays[0]), await paidByCard(stays[1])];
    const entry = fc.record({
      at: fc.nat(5),
      amount: fc.integer({ min: 1, max: 9_000 }),
      undone: fc.boolean(),
    });
    const entries = fc.sample(entry, { seed: 17, numRuns: 48, unbiased: true });

    const others = [];
    await Promise.all(
      [0, 1, 2, 3].map(async (desk) => {
        for (const [index, { at, amount, undone }] of entries.slice(desk * 12, desk * 12 + 12).entries()) {
          if (desk === 0 && index === 2) others.push(books.admin.call(api.closeMonth, NOVEMBER));
          if (index === desk + 2) others.push(stripe.notify(desk < 2 ? first : second, sessions[desk % 2]));
          const { id } = await pay(stays[at], amount);
          if (undone) await clerk.call(reverseEntry, { id, reason: '誤入力' });
        }
      }),
    );
    await Promise.all(others);

    const paidBy = (index) =>
      sum(entries, ({ at, amount, undone }) => (at === index && !undone ? amount : 0)) +
      (index < 2 ? OCTOBER_YEN : 0);
    expect(await owed()).toEqual(stays.map((_, index) => OCTOBER_YEN + NOVEMBER_YEN - paidBy(index)));
    await books.expectSound();
  });

  it('pays commission on the days that it invoiced, whatever is entered meanwhile', async () => {
    const { first, books, stays } = await twoServers(kind, 1);
    const { company, admin, endStay } = books;
    const rule = { from_month: '2026-10', kind: 'per_day', yen_per_day: 30 };
    await company.insert('commission_rules', { customer_id: company.facility.id, ...rule });
    await endStay(stays[0], '2026-10-29');

    await midClose(
      first,
      () => admin.data(api.closeMonth, NOVEMBER),
      () => endStay(stays[0], '2026-10-24'),
    );
    expect(await admin.data(commissionStatements.page, {})).toMatchObject([{ amount: -2 * 30 }]);
  });

  it('that dies just after its commit leaves the list of balances right', async () => {
    const { first, books, clerk } = await twoServers(kind, 2);
    const dying = {
      ...closeMonth,
      handle: (ctx, ...rest) => closeMonth.handle({ ...ctx, afterCommit() {} }, ...rest),
    };
    await books.pay({ payer_id: (await clerk.data(balances.page, {}))[0].id }, OCTOBER_YEN);
    await run(first.app, { actor: systemActor(books.company.id, 'テスト') }, dying, NOVEMBER);

    await books.expectSound();
    expect(await clerk.data(balances.page, { state: 'owing' })).toHaveLength(2);
    await books.expectSound();
  });
});
