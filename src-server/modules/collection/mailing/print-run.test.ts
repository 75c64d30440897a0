import { afterAll, describe, expect, test } from 'vitest';
import { reissueInvoice } from '@shared/api/billing/invoices';
import { previewDebits } from '@shared/api/collection/debits';
import * as api from '@shared/api/collection/mailing';
import { saveStoreSettings } from '@shared/api/collection/store';
import { PaymentType } from '@shared/enums/billing';
import { Role } from '@shared/enums/roles';
import { systemActor } from '@server/core/actor';
import { runJob } from '@server/core/job';
import { run } from '@server/core/run';
import { bankOf } from '@server/testing/bank-files';
import { hasPoppler, pagesOf } from '@server/testing/pdf-text';
import { AGENT } from '@server/testing/store-notices';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';
import { startTwilio } from '@server/testing/twilio';
import { noteServedSite } from '@server/modules/office/company/served-site';
import { deliverSms } from '@server/modules/office/outbox/delivery-jobs';
import { fetchPrintFile } from './fetch-file';
import { planPrintRunOf } from './print-run';

const month = '2026-10';
const USE = { A: ['2026-10-01', '2026-10-10'] };
const ACCOUNT = {
  bank_code: '0001',
  branch_code: '001',
  account_type: 1,
  account_number: '7654321',
  holder: 'ｻﾄｳ',
};

const twilio = await startTwilio();
afterAll(() => twilio.stop());

describe.skipIf(!hasPoppler)('the print run', () => {
  const server = useTestServer({ env: twilio.env });
  const change = (table, id, values) =>
    server.db.updateTable(table).set(values).where('id', '=', id).execute();
  const deliver = () => runJob(server.app, deliverSms);

  async function openMailRoom() {
    const books = await openBooks(server);
    const system = { actor: systemActor(books.company.id, '本社') };
    const status = () => books.admin.data(api.getPrintRun, { month });
    return Object.assign(books, {
      system,
      status,
      async add(name, postal_code = '0600001', fields = {}) {
        const stay = await books.addStay(USE, { name, ...fields });
        await change('people', stay.user_id, { postal_code });
        return stay;
      },
      plan: () => books.admin.data(api.planPrintRun, { month }),
      planBy: (size) => run(server.app, system, planPrintRunOf(size), { month }),
      /** The invoice numbers on the pages of the month's nth file. */
      async print(number) {
        const pdf = await books.admin.call(api.fetchPrintFile, { id: (await status()).files[number - 1].id });
        return pagesOf(pdf).flatMap(
          (page) =>
            page
              .match(/請求書番号(\d{8})/)
              ?.slice(1)
              .map(Number) ?? [],
        );
      },
      async leftOut() {
        const rows = await books.admin.data(api.leftOutInvoices.page, { month });
        return Object.fromEntries(rows.map(({ number, reason }) => [number, reason]));
      },
    });
  }

  test('orders by postal code, keeps an envelope in one file, and resumes', async () => {
    const room = await openMailRoom();
    for (const [name, code] of [
      ['丙', '3000000'],
      ['乙', '2000000'],
      ['甲', '1000000'],
      ['丙', '3000000'],
      ['丙', '3000000'],
      ['乙', '2000000'],
      ['丁', '4000000'],
    ])
      await room.add(name, code);
    await room.add('戊', '0000001', { payment_type: PaymentType.consolidated });
    await change('customers', room.company.facility.id, { postal_code: '5000000', address: '大阪市北区1-1' });
    expect((await room.admin.send(api.planPrintRun, { month })).status).toBe(409);
    const invoices = await room.close(month);
    const to = (name) => invoices.filter((each) => each.recipient_name === name).map(({ number }) => number);
    const facility = invoices.find(({ contract_no }) => contract_no === null).number;

    expect((await room.planBy(2)).data).toEqual({ file_count: 4, invoice_count: 8, notified_count: 0 });
    expect(await room.plan()).toEqual({ file_count: 0, invoice_count: 0, notified_count: 0 });
    const { files } = await room.status();
    expect(files.map((file) => [file.invoice_count, file.envelope_count])).toEqual([
      [1, 1],
      [2, 1],
      [3, 1],
      [2, 2],
    ]);

    const { body } = await run(server.app, room.system, fetchPrintFile, { id: files[2].id });
    await body.next();
    await body.return();
    expect((await room.status()).files[2].fetched_at).toBeNull();

    expect(await room.print(2)).toEqual(to('乙'));
    expect(await room.print(4)).toEqual([...to('丁'), facility]);
    expect(await room.print(4)).toEqual([...to('丁'), facility]);

    const dated = (index, sent_on) => room.admin.send(api.setFileSent, { id: files[index].id, sent_on });
    await room.moveTo('2026-11-09');
    expect((await dated(0, '2026-11-06')).status).toBe(409);
    for (const date of ['2026-11-04', '2026-11-10'])
      expect((await dated(1, date)).body.errors).toHaveProperty('sent_on');
    await dated(1, '2026-11-06');
    expect(await room.admin.data(api.setRunSent, { month, sent_on: '2026-11-09' })).toEqual({
      file_count: 1,
    });
    expect(
      (await room.status()).files.map((file) => [file.fetch_count, file.sheet_count, file.sent_on]),
    ).toEqual([
      [0, null, null],
      [1, 2, '2026-11-06'],
      [0, null, null],
      [2, 2, '2026-11-09'],
    ]);
    await dated(1, '');
    expect((await room.status()).files[1].sent_on).toBeNull();
  });

  test('leaves out what must not be posted, and sends it once when it may be', async () => {
    const room = await openMailRoom();
    const [held, homeless, late, , pulled] = [
      await room.add('1'),
      await room.add('2', null, { address: null }),
      await room.add('3'),
      await room.add('4'),
      await room.add('5'),
    ];
    const invoices = await room.close(month);
    const die = ({ user_id }, died_on = '2026-11-01') => change('people', user_id, { died_on });
    const reissue = (index) => room.admin.data(reissueInvoice, { id: invoices[index].id, reason: '宛先' });
    await die(held);
    await room.plan();
    expect(await room.leftOut()).toEqual({ 1: 'on_hold', 2: 'no_address' });

    await die(late);
    await reissue(3);
    expect(await room.print(1)).toEqual([5]);
    expect(await room.leftOut()).toEqual({ 1: 'on_hold', 2: 'no_address', 3: 'on_hold', 4: 'voided' });

    await die(pulled);
    expect((await room.status()).to_pull).toMatchObject([{ number: 5, file_number: 1, reason: 'on_hold' }]);
    expect(await room.print(1)).toEqual([]);

    for (const stay of [held, late, pulled]) await die(stay, null);
    await change('people', homeless.user_id, { address: '郵便番号のない町1' });
    await reissue(1);
    await room.plan();
    expect(await room.print(2)).toEqual([1, 3, 6, 7]);
    expect(await room.print(1)).toEqual([5]);
    expect((await room.status()).files).toMatchObject([
      { run: 1, invoice_count: 1 },
      { run: 2, invoice_count: 4 },
    ]);
  });

  test('a returned letter stops its addressee until the address is mended', async () => {
    const room = await openMailRoom();
    const stay = await room.add('佐藤 一郎');
    await room.add('佐藤 一郎');
    await room.add('鈴木 花');
    await change('people', stay.user_id, { phone: '0112223333' });
    const [first, , third] = await room.close(month);
    const flag = (number, returned_on = '2026-11-05') =>
      room.admin.send(api.flagReturned, { number, returned_on, note: '転居' });
    const returns = (query) => room.admin.data(api.returnedMail.page, query);

    expect((await flag(99)).body.errors).toHaveProperty('number');
    expect((await flag(1, '2026-11-04')).body.errors).toHaveProperty('returned_on');
    expect(await room.admin.data(api.findLetter, { number: '０００００００１' })).toMatchObject({
      id: first.id,
    });
    await flag('00000001');
    await flag(3);
    expect((await flag(1)).body.errors.number).toEqual(['この請求書の返送は登録済みです']);
    await room.admin.call(api.undoReturned, { id: third.id });
    expect(await room.leftOut()).toEqual({ 1: 'returned', 2: 'returned' });
    expect(await returns({ q: '佐藤一郎' })).toMatchObject([
      { status: 'open', phone: '0112223333', person_id: stay.user_id },
    ]);

    await change('people', stay.user_id, { address: '札幌市北区北八条西5' });
    expect(await returns({ status: 'corrected' })).toHaveLength(1);
    await room.admin.call(reissueInvoice, { id: first.id, reason: '転居' });
    expect(await returns()).toMatchObject([{ status: 'reissued' }]);
    await room.plan();
    expect((await room.print(1)).sort()).toEqual([3, 4]);
    expect((await room.admin.data(api.getInvoiceMailing, first)).returned).toEqual({
      returned_on: '2026-11-05',
      note: '転居',
    });
  });

  test('notifies the paperless once and by day, and posts to those who need paper after all', async () => {
    const room = await openMailRoom();
    async function addPaperless(name, status, signsIn = true) {
      const stay = await room.add(name, '0600001', { paperless: true, payment_type: PaymentType.debit });
      await room.company.insert('mandates', { ...ACCOUNT, payer_id: stay.payer_id, status });
      const account =
        signsIn && (await room.company.addAccount(Role.Contractor, { person_id: stay.user_id }));
      return { ...stay, mobile: account.login };
    }
    const [reader, stopped, bounced] = [
      await addPaperless('1', 'active'),
      await addPaperless('2', 'active'),
      await addPaperless('3', 'active'),
    ];
    await addPaperless('4', 'requested');
    await addPaperless('5', 'active', false);
    const invoices = await room.close(month);
    const mailing = (index) => room.admin.data(api.getInvoiceMailing, invoices[index]);

    const { sms } = server.app.settings;
    server.app.settings.sms = null;
    await noteServedSite(server.app, server.url);
    expect((await room.status()).states).toEqual([{ state: 'to_print', count: 5 }]);
    server.app.settings.sms = sms;
    await noteServedSite(server.app, server.url);

    await room.moveTo('2026-11-05 21:00');
    expect(await room.plan()).toEqual({ file_count: 1, invoice_count: 2, notified_count: 3 });
    expect((await room.plan()).notified_count).toBe(0);
    await deliver();
    expect(twilio.messages).toEqual([]);

    await room.moveTo('2026-11-06 09:00');
    await deliver();
    expect(await twilio.next(reader.mobile)).toBe(
      `【テスト運営株式会社】2026年10月分の請求書を発行しました。マイページでご確認ください。\n${server.url}/users/billdetail/${invoices[0].id}`,
    );
    await twilio.next(bounced.mobile);
    await twilio.report(server, twilio.lastTo(bounced.mobile), 'undelivered', 30007);
    expect((await mailing(2)).notice.status).toBe('failed');
    expect(await room.admin.data(api.getUndelivered)).toEqual([{ month, count: 1 }]);

    await server.db
      .updateTable('mandates')
      .set({ status: 'stopped' })
      .where('payer_id', '=', stopped.payer_id)
      .execute();
    expect(await room.plan()).toEqual({ file_count: 1, invoice_count: 2, notified_count: 0 });
    expect([await room.print(1), await room.print(2)]).toEqual([
      [4, 5],
      [2, 3],
    ]);
    expect(await room.leftOut()).toEqual({ 1: 'notified' });
    expect(await room.admin.data(api.getUndelivered)).toEqual([]);

    const { id: debt_id } = await server.db
      .selectFrom('ledger_entries')
      .select('id')
      .where('invoice_id', '=', invoices[0].id)
      .executeTakeFirstOrThrow();
    const request = await room.company.insert('debit_requests', {
      ...{ month, debit_on: '2026-11-06', collector_code: '0000000001', created_at: new Date(0) },
      ...{ status: 'answered', file: Buffer.from('') },
    });
    await room.company.insert('debit_items', {
      ...{
        ...ACCOUNT,
        request_id: request.id,
        debtor_id: reader.payer_id,
        invoice_id: invoices[0].id,
        debt_id,
      },
      ...{
        payer_id: reader.payer_id,
        customer_no: '1',
        new_code: 1,
        amount: 5500,
        status: 'failed',
        result_code: 1,
      },
    });
    expect((await mailing(0)).state).toBe('to_print');
    await room.pay(reader, 5500);
    expect((await mailing(0)).state).toBe('notified');
    expect(twilio.messages).toHaveLength(3);
  });

  test('keeps an invoice that it printed with a slip from being debited too', async () => {
    const room = await openMailRoom();
    const bank = bankOf(room);
    await bank.setUp();
    await room.admin.call(saveStoreSettings, AGENT);
    const stay = await bank.addDebitStay(USE, { status: 'requested' });
    await room.close(month);
    await room.plan();
    await room.print(1);
    await server.db
      .updateTable('mandates')
      .set({ status: 'active' })
      .where('payer_id', '=', stay.payer_id)
      .execute();
    expect(await room.admin.data(previewDebits, { month })).toMatchObject({
      count: 0,
      left_out: [{ why: 'slip_sent' }],
    });
  });
});
