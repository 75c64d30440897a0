import fc from 'fast-check';
import { afterEach, describe, expect, it } from 'vitest';
import { getInvoicePdf, reissueInvoice } from '@shared/api/billing/invoices';
import { importPaymentFiles } from '@shared/api/imports/imports';
import { recordRefund, reverseEntry } from '@shared/api/billing/ledger';
import * as api from '@shared/api/collection/store';
import { PaymentType } from '@shared/enums/billing';
import { Unreadable } from '@server/adapters/files/format';
import { rowsIn } from '@server/testing/file-rows';
import { scratchFolder } from '@server/testing/databases';
import { unnamedInLog } from '@server/testing/log-words';
import { hasPoppler, pagesOf } from '@server/testing/pdf-text';
import { AGENT, barcodeInText, hasZbar, noticeFile, scan } from '@server/testing/store-notices';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';
import { barcodeOf, checkDigitOf, targetIn } from '@server/modules/billing/slips/barcode';
import { slipFor } from '@server/modules/billing/slips/slip';
import { readNotices } from './read-notices';

const ORDER = {
  target: { kind: 'invoice', number: 1 },
  amount: 5_500,
  tax: 500,
  due_on: '2026-11-30',
  reissues: 0,
};
const slipOf = (order, settings) => slipFor({ ...AGENT, ...settings }, { ...ORDER, ...order }, '2026-11-05');
const BARCODE = slipOf().barcode;

describe('a slip', () => {
  it('has the published check digits', () => {
    for (const known of [
      '91912345012345678901234567890101033101230003',
      '91929023252070000010123499900199999900106050',
    ])
      expect(checkDigitOf(known.slice(0, 43))).toBe(known[43]);
  });

  it('carries its deadline, stamp flag and amount, up to 300,000 yen', () => {
    expect(BARCODE.slice(29, 43)).toBe('0' + '270129' + '0' + '005500');
    expect(slipOf({}, { valid_days: null }).barcode.slice(30, 36)).toBe('999999');
    const stamped = (amount, tax, settings) => slipOf({ amount, tax }, settings).barcode[36];
    expect([
      stamped(54_998, 4_999),
      stamped(55_000, 5_000),
      stamped(50_000, null),
      stamped(54_998, 4_999, { states_tax: false }),
    ]).toEqual(['0', '1', '1', '1']);
    expect([
      slipOf({ amount: 300_000 }) !== null,
      slipOf({ amount: 300_001 }),
      slipOf({ amount: 0 }),
    ]).toEqual([true, null, null]);
  });

  it("is told from another company's or an earlier system's", () => {
    expect(targetIn(BARCODE, AGENT)).toEqual(ORDER.target);
    expect(targetIn(BARCODE, { ...AGENT, client_code: '67891' })).toBeNull();
    expect(targetIn(`${BARCODE.slice(0, 23)}2${BARCODE.slice(24)}`, AGENT)).toBeNull();
  });
});

it('reads a damaged file whole or refuses it, and never crashes', async () => {
  const { bytes } = noticeFile([
    ['01', BARCODE],
    ['02', BARCODE],
  ]);
  const edits = fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), { maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(edits, fc.nat(2 * bytes.length), async (changes, length) => {
      const damaged = Buffer.from(bytes);
      for (const [at, byte] of changes) damaged[at] = byte;
      const cut = damaged.subarray(0, length);
      const read = await rowsIn(cut)
        .then((rows) => readNotices(rows, '2026-11-05'))
        .catch((error) => expect(error).toBeInstanceOf(Unreadable));
      if (Array.isArray(read) && changes.length === 0)
        for (const notice of read) expect(notice).toMatchObject({ amount: 5_500, store_code: '1234' });
    }),
    { seed: 44, numRuns: 400 },
  );
});

describe('notices', () => {
  const server = useTestServer();
  let books;
  afterEach(() => books.expectSound());

  async function billed() {
    books = await openBooks(server);
    await books.admin.call(api.saveStoreSettings, AGENT);
    const stay = await books.addStay(
      { A: ['2026-10-01', '2026-10-10'] },
      { payment_type: PaymentType.store },
    );
    const [invoice] = await books.close('2026-10');
    return { stay, invoice };
  }
  const bring = (...notices) => books.admin.send(importPaymentFiles, { files: [noticeFile(notices)] });
  const listed = (query) => books.admin.data(api.storePayments.page, query);
  async function balance({ payer_id }) {
    const open = await server.db
      .selectFrom('open_items')
      .select('remaining')
      .where('payer_id', '=', payer_id)
      .execute();
    return open.reduce((sum, { remaining }) => sum + remaining, 0);
  }

  it.skipIf(!hasPoppler || !hasZbar)(
    'take a scanned invoice to a zero balance, and a second payment to credit',
    async () => {
      const { stay, invoice } = await billed();
      const print = () => books.admin.call(getInvoicePdf, invoice);
      const pdf = await print();
      const [, digits] = /type='CODE-128'.*modifiers='GS1'.*CDATA\[(\d{44})\]/.exec(
        scan(pdf, scratchFolder()),
      );
      expect([digits, barcodeInText(pagesOf(pdf)[0])]).toEqual([BARCODE, BARCODE]);

      await bring(['01', digits]);
      await bring(
        ['01', digits],
        ['02', digits, { at: '930', store: '1234' }],
        ['81', digits, { at: '0931' }],
      );
      expect(await balance(stay)).toBe(0);
      expect(await listed({ q: 'さとう' })).toMatchObject([
        { status: 'confirmed', remit_on: '2026-11-20', invoice_id: invoice.id },
      ]);
      expect(barcodeInText(pagesOf(await print()).join())).toBeNull();

      const twice = await bring(['01', digits, { at: '1800' }]);
      expect([twice.body.data.notices[0].message, await balance(stay)]).toEqual([
        expect.stringContaining('二重払い'),
        -5_500,
      ]);
      const refund = {
        payer_id: stay.payer_id,
        amount: 5_500,
        refunded_on: '2026-11-05',
        method: PaymentType.transfer,
        reason: '二重払い',
      };
      expect((await books.admin.send(recordRefund, refund)).body.errors.amount[0]).toContain('速報');
      await bring(['02', digits, { at: '1800' }]);
      expect((await books.admin.data(recordRefund, refund)).balance).toBe(0);
    },
  );

  it.each([
    [['01', '03'], 5_500],
    [['03', '01'], 5_500],
    [['02', '01', '03'], 0],
    [['01', '03', '02', '03'], 0],
  ])('%j leave %i due, one file each and then all again', async (kinds, due) => {
    const { stay } = await billed();
    for (const kind of kinds) await bring([kind, BARCODE]);
    expect(await balance(stay)).toBe(due);
    const again = await bring(...kinds.map((kind) => [kind, BARCODE]));
    expect([again.body.data.payment_files[0].added, await balance(stay)]).toEqual([0, due]);
    expect(await listed()).toMatchObject([{ contract_no: 'K001' }]);
  });

  it("pay the replacement of a void invoice, and a reminder's payer", async () => {
    const { stay, invoice } = await billed();
    await server.db.updateTable('people').set({ address: '新住所' }).where('id', '=', stay.user_id).execute();
    const replacement = await books.admin.data(reissueInvoice, { id: invoice.id, reason: '住所' });
    const reminder = barcodeOf(AGENT, {
      target: { kind: 'payer', number: stay.payer_id },
      reissues: 1,
      valid_until: null,
      needs_stamp: false,
      amount: 100,
    });
    await bring(['01', BARCODE], ['12', reminder, { amount: 90 }]);
    expect(await listed({ sort: '-amount' })).toMatchObject([
      { invoice_id: replacement.id },
      { amount: 90, contract_no: 'K001' },
    ]);
    expect(await balance(stay)).toBe(-90);
  });

  it('wait for a clerk when the slip is unknown, a correction, or its payment was reversed', async () => {
    const { stay } = await billed();
    await bring(['02', slipOf({}, { client_code: '11111' }).barcode], ['22', BARCODE]);
    const [correction, unknown] = await listed({ status: 'waiting' });
    await books.admin.call(api.setStorePaymentAside, { id: correction.id, reason: '確認済み' });
    const assign = () =>
      books.admin.send(api.assignStorePayment, { id: unknown.id, payer_id: stay.payer_id });
    expect((await Promise.all([assign(), assign()])).map(({ status }) => status).sort()).toEqual([200, 409]);
    expect([await balance(stay), await listed({ status: 'waiting' })]).toEqual([0, []]);

    const { payment_id: id } = await server.db
      .selectFrom('store_payments')
      .selectAll()
      .where('id', '=', unknown.id)
      .executeTakeFirst();
    await books.admin.call(reverseEntry, { id, reason: '別の方' });
    expect(await listed({ status: 'waiting' })).toMatchObject([{ id: unknown.id }]);
    expect(await unnamedInLog(server.db)).toEqual([]);
  });

  it('are read below a title', async () => {
    const { stay } = await billed();
    const { name, bytes } = noticeFile([['02', BARCODE]]);
    const titled = Buffer.concat([Buffer.from('2026/11,,\r\n\r\n'), bytes]);
    await books.admin.call(importPaymentFiles, { files: [{ name, bytes: titled }] });
    expect(await balance(stay)).toBe(0);
  });

  it('are refused whole, by line and cause', async () => {
    const { stay } = await billed();
    const refused = await bring(['01', BARCODE], ['01', BARCODE, { at: '1000', amount: 55_000 }]);
    expect(refused.body.errors.files.join()).toMatch(/3行目.*金額.*5500円/);
    expect([await balance(stay), await listed()]).toEqual([5_500, []]);
  });
});
