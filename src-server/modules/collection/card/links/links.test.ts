import { randomBytes } from 'node:crypto';
import { afterAll, afterEach, beforeEach, expect, it } from 'vitest';
import { closeMonth } from '@shared/api/billing/closing';
import { getInvoicePdf, getIssuedPdf, reissueInvoice } from '@shared/api/billing/invoices';
import { getReminderPdf, sendReminders } from '@shared/api/collection/arrears';
import * as api from '@shared/api/collection/pay-links';
import { getOnlinePayment } from '@shared/api/collection/saved-cards';
import { changeContractor } from '@shared/api/stays/contracts';
import { PaymentType } from '@shared/enums/billing';
import { systemActor } from '@server/core/actor';
import { run } from '@server/core/run';
import { noteServedSite } from '@server/modules/office/company/served-site';
import { holdRestored } from '@server/modules/office/outbox/holds';
import { bankOf } from '@server/testing/bank-files';
import { unnamedInLog } from '@server/testing/log-words';
import { qrIn } from '@server/testing/pdf-qr';
import { hasPoppler, pagesOf } from '@server/testing/pdf-text';
import { familyOf, saveCard } from '@server/testing/saved-cards';
import { startStripe } from '@server/testing/stripe';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';
import { setUpWaysToPay } from '@server/testing/ways-to-pay';
import { useCases } from '@server/use-cases';
import { Relationship } from '@shared/enums/people';

const stripe = await startStripe();
afterAll(() => stripe.stop());

const server = useTestServer({ env: stripe.env });
const birthday = '1940-03-05';
let books, stay, other, invoices, token, visitor;
const tokenOf = async (invoice) =>
  (await books.admin.data(getOnlinePayment, invoice)).link.url.split('/').at(-1);
const open = (given = token) => visitor.send(api.openLink, { token: given });

beforeEach(async () => {
  books = await openBooks(server);
  await setUpWaysToPay(server, books.company);
  server.app.settings.stripe.companyId = books.company.id;
  stay = await books.addStay({ A: ['2026-10-01', '2026-11-10'] }, { payment_type: PaymentType.store });
  other = await books.addStay({ A: ['2026-10-01', '2026-10-05'] }, { name: '鈴木 一郎' });
  for (const [{ user_id }, born] of [
    [stay, birthday],
    [other, '1935-01-01'],
  ])
    await server.db.updateTable('people').set({ birthday: born }).where('id', '=', user_id).execute();
  invoices = await books.close('2026-10');
  token = await tokenOf(invoices[0]);
  visitor = server.visitor();
});
afterEach(async () => {
  await books.expectSound();
  expect(await unnamedInLog(server.db)).toEqual([]);
});

it.runIf(hasPoppler)('is on the paper as a QR code, beside a slip on the same sheet', async () => {
  const pdf = await books.admin.call(getInvoicePdf, invoices[0]);
  expect([qrIn(pdf, 150), pagesOf(pdf).length]).toEqual([`${server.url}/pay/${token}`, 1]);
  await books.admin.call(api.withdrawLinks, { id: stay.payer_id });
  expect(qrIn(await books.admin.call(getIssuedPdf, invoices[0]), 150)).toContain(token);
});

it('shows the amount, month and issuer, and pays that bill alone, with no account', async () => {
  await books.close('2026-11');
  expect((await open()).body.data).toEqual({
    ...{ company_id: books.company.id, issuer: 'テスト運営株式会社', phone: null },
    ...{ months: ['2026-10'], state: 'due', amount: 17_050, card_amount: 17_050, automatic: false },
  });
  expect((await visitor.send(api.payByLink, { token, amount: 100 })).status).toBe(409);
  const [{ id, url }, again] = await Promise.all(
    [1, 2].map(() => visitor.data(api.payByLink, { token, amount: 17_050 })),
  );
  expect(again.url).toBe(url);
  expect(JSON.stringify(stripe.sessionAt(url).fields)).not.toMatch(/佐藤|さくら|請求書番号/);

  stripe.pay(url);
  const stranger = { token: await tokenOf(invoices[1]), checkout: id };
  expect((await visitor.send(api.checkLinkPayment, stranger)).status).toBe(404);
  expect((await visitor.send(api.simulateLinkPayment, { token, checkout: id })).status).toBe(409);
  expect((await visitor.data(api.checkLinkPayment, { token, checkout: id })).status).toBe('paid');
  expect((await open()).body.data).toMatchObject({ state: 'settled', amount: 0 });
  const owed = server.db
    .selectFrom('open_items')
    .select('remaining')
    .where('company_id', '=', books.company.id);
  expect(await owed.orderBy('remaining').execute()).toEqual([{ remaining: 2_750 }, { remaining: 5_500 }]);
});

it("cannot be guessed, nor turned to another's bill by changing any bit or mixing two", async () => {
  const [ours, theirs] = [token, await tokenOf(invoices[1])].map((text) => Buffer.from(text, 'base64url'));
  const forged = [
    ...Array.from({ length: ours.length * 8 }, (_, bit) =>
      ours.map((byte, at) => (at === bit >> 3 ? byte ^ (1 << (bit % 8)) : byte)),
    ),
    Buffer.concat([theirs.subarray(0, 8), ours.subarray(8)]),
    Buffer.concat([theirs.subarray(0, 8), randomBytes(16)]),
    ours.subarray(0, 8),
  ];
  const answers = new Set();
  for (const bytes of forged) {
    const { status, body } = await open(Buffer.from(bytes).toString('base64url'));
    answers.add(`${status} ${body.message}`);
  }
  expect([...answers]).toEqual([expect.stringMatching(/^404 このリンクは/)]);
});

it("shows whose it is only for that user's birthday, and allows ten guesses for good", async () => {
  const ask = (born, endpoint = api.getLinkDetails) => visitor.send(endpoint, { token, birthday: born });
  expect((await ask('昭和15年3月5日')).body.data.invoices).toMatchObject([
    { total: 17_050, customer_name: 'さくら中央病院', lines: [{ user_name: '佐藤 花子' }] },
  ]);
  await books.moveTo('2027-01-10');
  if (hasPoppler) expect(qrIn((await ask(birthday, api.getLinkPdf)).body, 150)).toContain(token);

  const guesses = await Promise.all(Array.from({ length: 14 }, () => ask('1935-01-01')));
  expect(guesses.map(({ status }) => status).sort()).toEqual([...Array(10).fill(422), ...Array(4).fill(429)]);
  await books.moveTo('2027-01-20');
  token = await tokenOf(invoices[0]);
  expect([(await ask(birthday, api.getLinkPdf)).status, (await open()).status]).toEqual([429, 200]);
});

it('ends 60 days after the due date, when withdrawn, and when the contractor changes', async () => {
  const { expires_on } = (await books.admin.data(getOnlinePayment, invoices[0])).link;
  expect([invoices[0].due_on, expires_on]).toEqual(['2026-11-30', '2027-01-29']);
  await books.moveTo('2027-01-29 23:59');
  expect((await open()).status).toBe(200);
  await books.moveTo('2027-01-30 00:00');
  expect((await open()).status).toBe(404);

  const [reprinted, theirs] = [await tokenOf(invoices[0]), await tokenOf(invoices[1])];
  await books.admin.call(api.withdrawLinks, { id: stay.payer_id });
  token = await tokenOf(invoices[0]);
  expect((await Promise.all([reprinted, token, theirs].map(open))).map(({ status }) => status)).toEqual([
    404, 200, 200,
  ]);

  const { version } = await server.db
    .selectFrom('contracts')
    .select('version')
    .where('id', '=', stay.id)
    .executeTakeFirst();
  const change = {
    id: stay.id,
    version,
    contractor_user_id: other.user_id,
    reason: '交代',
    relationship: Relationship.child,
  };
  await books.admin.call(changeContractor, { ...change, payment_type: PaymentType.store });
  expect((await open()).status).toBe(404);

  // A notice would mail this one to the new contractor, and the paper has the old one's address.
  const unlocked = { token: await tokenOf(invoices[0]), birthday };
  expect(await visitor.data(api.getLinkDetails, unlocked)).toMatchObject({
    invoices: [{ total: 17_050 }],
    advice: null,
  });
  expect((await visitor.send(api.getLinkPdf, unlocked)).status).toBe(409);
});

it.runIf(hasPoppler)(
  "on a reminder pays what is left of that letter's debts, through a reissue",
  async () => {
    await books.moveTo('2026-12-08');
    const { id } = await books.admin.data(sendReminders, { channel: 'letter', payer_ids: [stay.payer_id] });
    token = qrIn(await books.admin.call(getReminderPdf, { id }), 200)
      .split('/')
      .at(-1);
    await books.admin.call(reissueInvoice, { id: invoices[0].id, reason: '宛先の誤り' });
    await books.pay(stay, 1_000);
    await books.moveTo('2026-12-09');
    await books.admin.call(closeMonth, { month: '2026-11' });
    expect((await open()).body.data).toMatchObject({ months: ['2026-10'], state: 'due', amount: 16_050 });

    const { url } = await visitor.data(api.payByLink, { token, amount: 16_050 });
    await stripe.notify(server, stripe.pay(url));
    expect((await open()).body.data).toMatchObject({ state: 'settled', amount: 0 });
    const owed = server.db.selectFrom('open_items').select('remaining').where('payer_id', '=', stay.payer_id);
    expect(await owed.execute()).toEqual([{ remaining: 5_500 }]);
  },
);

it('asks nothing of a family whose saved card will pay', async () => {
  await books.setPaymentType(stay, PaymentType.card);
  await saveCard(stripe, await familyOf(server, books, stay.user_id));
  token = await tokenOf((await books.close('2026-11'))[0]);
  expect((await open()).body.data).toMatchObject({ state: 'due', automatic: true });
});

it('outlasts a restore, but opens nothing of a payer who has since been given the same id', async () => {
  await holdRestored(server.db, server.app.clock());
  const newcomer = await books.addStay({ A: ['2026-11-01', '2026-11-02'] });
  const invoice = (await books.close('2026-11')).find(({ payer_id }) => payer_id === newcomer.payer_id);
  const theirs = await tokenOf(invoice);
  // As the server that was lost signed it, for whoever had those ids there.
  const restores = await server.db.deleteFrom('restores').returningAll().execute();
  const lost = await tokenOf(invoice);
  await server.db.insertInto('restores').values(restores).execute();
  expect((await Promise.all([token, theirs, lost].map(open))).map(({ status }) => status)).toEqual([
    200, 200, 404,
  ]);
});

it('neither pays nor shows a void invoice, nor takes a card while the bank is asked', async () => {
  await books.admin.call(reissueInvoice, { id: invoices[0].id, reason: '宛先の誤り' });
  expect((await open()).body.data).toMatchObject({ state: 'void', amount: 0 });
  expect((await visitor.send(api.getLinkDetails, { token, birthday })).status).toBe(409);

  const bank = bankOf(books);
  const debited = await bank.addDebitStay({ A: ['2026-11-01', '2026-11-02'] });
  token = await tokenOf((await books.close('2026-11')).find(({ payer_id }) => payer_id === debited.payer_id));
  expect((await open()).body.data).toMatchObject({ automatic: true, card_amount: 1_100 });
  await bank.request('2026-11', '2026-12-28');
  expect((await open()).body.data).toMatchObject({
    state: 'due',
    amount: 1_100,
    card_amount: 0,
    automatic: true,
  });
  expect((await visitor.send(api.payByLink, { token, amount: 1_100 })).status).toBe(409);
});

it.runIf(hasPoppler)(
  "is on the copy of an invoice that a command closed without the server's settings",
  async () => {
    await books.setPaymentType(stay, PaymentType.card);
    await noteServedSite(server.app, server.url);
    await books.moveTo('2026-12-05');
    const command = { ...server.app, settings: { ...server.app.settings, stripe: null, publicUrl: null } };
    const close = useCases.find(({ endpoint }) => endpoint === closeMonth);
    await run(command, { actor: systemActor(books.company.id, 'コマンド') }, close, { month: '2026-11' });
    const invoice = await server.db
      .selectFrom('invoices')
      .select('id')
      .orderBy('id', 'desc')
      .executeTakeFirst();
    const pdf = await books.admin.call(getIssuedPdf, invoice);
    expect(pagesOf(pdf)[0]).toContain('お支払方法クレジットカード');
    expect((await open(qrIn(pdf, 150).split('/').at(-1))).body.data.amount).toBe(5_500);
  },
);
