import { readFileSync } from 'node:fs';
import { sql } from 'kysely';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import * as transfers from '@shared/api/collection/bank-transfers';
import { getInvoice, reissueInvoice } from '@shared/api/billing/invoices';
import { getLedger, reverseEntry } from '@shared/api/billing/ledger';
import * as debits from '@shared/api/collection/debits';
import { importFiles } from '@shared/api/imports/imports';
import { mandateFields } from '@shared/api/stays/mandate-fields';
import { PaymentType } from '@shared/enums/billing';
import { Unreadable } from '../../../adapters/files/format';
import { readDebitResults } from '../../../adapters/zengin/debit-file';
import { toBankKana } from '../../../adapters/zengin/kana';
import { statementRowsOf } from '../../../adapters/zengin/statement-rows';
import { readTransfers } from '../../../adapters/zengin/transfer-file';
import { Dice } from '../../../demo/cast/dice';
import { bankOf, debitResultOf, statementOf, transferFileOf } from '../../../testing/bank-files';
import { rowsIn } from '../../../testing/file-rows';
import { unnamedInLog } from '../../../testing/log-words';
import { openBooks } from '../../../testing/test-books';
import { useTestServer } from '../../../testing/test-server';
import {
  findStatement,
  mappedStatement,
  readStatement,
} from '@server/modules/collection/bank-transfers/statement-file';
import { isBankDay } from '@server/modules/collection/debits/bank-days';
import { accountInFile } from '@server/modules/collection/debits/yucho';

const server = useTestServer();
/** 5,500 yen. */
const TEN_DAYS = { A: ['2026-10-01', '2026-10-10'] };

async function office() {
  const books = await openBooks(server);
  const bank = bankOf(books);
  await bank.setUp();
  const ledger = ({ payer_id }) => books.admin.data(getLedger, { id: payer_id });
  const lines = (state) => books.admin.data(transfers.bankLines.page, { state, sort: 'booked_on' });
  return {
    books,
    bank,
    ledger,
    lines,
    balances: (...stays) => Promise.all(stays.map(async (stay) => (await ledger(stay)).account.balance)),
    waiting: async () =>
      Promise.all((await lines('waiting')).map(({ id }) => books.admin.data(transfers.getBankLine, { id }))),
    async refusal(...files) {
      const { status, body } = await bank.send(...files);
      expect(status).toBe(422);
      return body.errors.files.join('\n');
    },
  };
}

const edited = (file, change) => Buffer.from(change(file.toString('latin1')), 'latin1');

describe('direct debit', () => {
  it('runs from invoice to zero balance, leaving out and failing as it should', async () => {
    const { books, bank, balances, refusal } = await office();
    const paid = await bank.addDebitStay(TEN_DAYS, { holder: 'キョウゴク ジュンペイ' });
    const failing = await bank.addDebitStay(TEN_DAYS, {
      bank_code: '9900',
      branch_code: '14030',
      account_number: '12345671',
    });
    const requested = await bank.addDebitStay(TEN_DAYS, { status: 'requested' });
    await bank.addDebitStay(TEN_DAYS, null);
    const dead = await bank.addDebitStay(TEN_DAYS);
    const invoices = await books.close('2026-10');
    await server.db
      .updateTable('people')
      .set({ died_on: '2026-11-01' })
      .where('id', '=', dead.user_id)
      .execute();
    await books.pay(paid, 500);

    const preview = (more) => books.admin.data(debits.previewDebits, { month: '2026-10', ...more });
    const reasons = async (more) => (await preview(more)).left_out.map(({ why }) => why);
    expect(await preview()).toMatchObject({
      debit_on: '2026-11-27',
      count: 2,
      total: 10_500,
      obstacle: null,
    });
    expect(await reasons()).toEqual(['mandate_requested', 'no_mandate', 'on_hold']);
    const holiday = await books.admin.send(debits.requestDebits, {
      month: '2026-10',
      debit_on: '2026-11-23',
    });
    expect(holiday.body.errors.debit_on[0]).toContain('翌営業日は11月24日');

    const { id, file } = await bank.request('2026-10', '2026-11-27');
    const [header, first, second, trailer] = iconv.decode(file, 'cp932').split('\r\n');
    expect(file).toHaveLength(5 * 122);
    expect(header).toMatch(/^19100012345678ｶ\)ﾋﾖﾘｼﾖｳｼﾞ {30}11270001 {15}001 {15}17654321 {17}$/);
    expect(first).toMatch(/^20005 {15}123 {19}11234567ｷﾖｳｺﾞｸ ｼﾞﾕﾝﾍﾟｲ {16}00000050001\d{20}0 {8}$/);
    expect(second).toMatch(/^29900 {15}408 {19}11234567/);
    expect(trailer.trim()).toBe(`8000002000000010500${'0'.repeat(36)}`);
    expect(await bank.request('2026-10', '2026-11-27')).toEqual({ id, file });
    expect((await reasons()).slice(0, 2)).toEqual(['already_out', 'already_out']);

    await books.moveTo('2026-12-01');
    const result = debitResultOf(file, ({ contractId }) => (contractId === failing.id ? '1' : '0'));
    expect(await refusal(file)).toContain('依頼ファイルです');
    expect(await refusal(result.subarray(0, 300))).toContain('途中で切れています');
    expect(
      await refusal(debitResultOf(edited(file, (text) => text.replace('0000005000', '0000005001')))),
    ).toMatch(/2行目.*依頼した 5,000円/);
    expect(await refusal(debitResultOf(edited(file, (text) => text.replace(/\n2[^\n]*/, ''))))).toContain(
      '結果がありません',
    );
    expect(
      await refusal(
        result,
        edited(file, (text) => `121${text.slice(3)}`),
      ),
    ).toContain('総合振込（種別 21）');
    expect(await bank.check(result)).toMatchObject({
      payment_files: [{ summary: '振替済 1件 5,000円、振替不能 1件 5,500円' }],
      effect: { months: [{ paid: 5_000 }] },
    });
    expect(await balances(paid, failing)).toEqual([5_000, 5_500]);

    await bank.takeIn(result);
    const again = await books.admin.data(importFiles, {
      files: [{ name: 'a', bytes: edited(result, (text) => text.replaceAll('\r\n', '')) }],
    });
    expect(again.payment_files).toMatchObject([{ added: 0, unchanged: 2 }]);
    expect(await refusal(debitResultOf(file))).toContain('取込済みの結果');
    expect(await balances(paid, failing)).toEqual([0, 5_500]);
    expect(await books.admin.data(getInvoice, { id: invoices[1].id })).toMatchObject({
      debit_failure: '資金不足',
      debit_out: false,
    });
    expect((await reasons())[0]).toBe('failed');

    const changed = await books.admin.data(debits.setMandateStatus, {
      payers: (await books.admin.data(debits.mandates.page))
        .filter(({ id }) => id === requested.id || id === paid.id)
        .map(({ payer_id, version }) => ({ id: payer_id, version })),
      status: 'active',
    });
    expect(changed).toMatchObject({ done: [requested.id], refused: [{ id: paid.id }] });
    expect((await preview({ retry_failed: true })).items.map(({ new_code }) => new_code)).toEqual([0, 1]);
    await bank.takeIn(
      debitResultOf((await bank.request('2026-10', '2026-12-01', { retry_failed: true })).file),
    );
    expect(await balances(failing, requested)).toEqual([0, 0]);
    const { payment_id } = await server.db
      .selectFrom('debit_items')
      .selectAll()
      .where('debtor_id', '=', paid.payer_id)
      .executeTakeFirstOrThrow();
    await books.admin.call(reverseEntry, { id: payment_id, reason: '組戻し' });
    const itemsIn = (status) => books.admin.data(debits.debitItems.page, { request_id: id, status });
    expect([await itemsIn('collected'), await itemsIn('reversed')]).toMatchObject([
      [],
      [{ status: 'reversed' }],
    ]);
    expect((await books.admin.data(debits.debitRequests.page)).find((each) => each.id === id).collected).toBe(
      0,
    );
    await books.expectSound();

    await sql`update debit_items set amount = 1 where request_id = ${id}`.execute(server.db);
    expect((await books.problems()).join()).toMatch(/元帳の入金が合いません.*依頼ファイルと合いません/);
  });

  it('neither loses nor doubles anything through a withdrawal, a reissue or money that comes meanwhile', async () => {
    const { books, bank, balances } = await office();
    const stays = [
      await bank.addDebitStay(TEN_DAYS),
      await bank.addDebitStay(TEN_DAYS),
      await bank.addDebitStay(TEN_DAYS),
    ];
    const invoices = await books.close('2026-10');
    const first = await bank.request('2026-10', '2026-11-27');
    await books.admin.call(debits.withdrawDebits, { id: first.id, reason: '送信前' });
    expect((await books.admin.send(debits.getDebitFile, { id: first.id })).status).toBe(409);
    const { id, file } = await bank.request('2026-10', '2026-11-27');
    expect(id).not.toBe(first.id);

    await books.setPaymentType(stays[1], PaymentType.consolidated);
    const reissued = await books.admin.data(reissueInvoice, { id: invoices[0].id, reason: '宛名' });
    const moved = await books.admin.data(reissueInvoice, {
      id: invoices[1].id,
      reason: '法人へ',
      to_current_payer: true,
    });
    await books.pay(stays[2], 5_500);
    expect(await books.admin.data(getInvoice, reissued)).toMatchObject({ debit_out: true });
    expect(
      (await books.admin.send(debits.requestDebits, { month: '2026-10', debit_on: '2026-11-30' })).status,
    ).toBe(409);
    await books.expectSound();

    await books.moveTo('2026-12-01');
    expect((await bank.takeIn(debitResultOf(file))).notices).toMatchObject([
      { row: 4, message: expect.stringContaining('5,500円多く') },
    ]);
    expect(await balances(...stays)).toEqual([0, 0, -5_500]);
    for (const invoice of [reissued, moved])
      expect(await books.admin.data(getInvoice, invoice)).toMatchObject({ status: 'paid' });
    expect((await books.admin.data(debits.debitRequests.page)).map(({ status }) => status)).toEqual([
      'answered',
      'withdrawn',
    ]);
    await books.expectSound();
  });

  it('knows bank days, spellings and both ゆうちょ forms', () => {
    expect(['2026-12-30', '2026-12-31', '2027-01-04', '2026-09-22', '2026-11-28'].map(isBankDay)).toEqual([
      true,
      false,
      true,
      false,
      false,
    ]);
    const spell = (name, width = 30, rare_kana = 'replace') =>
      toBankKana(name, width, { middle_dot: 'stop', rare_kana });
    expect([
      spell('ハットリ・メアリー'),
      spell('アイヴ', 3),
      spell('カヲル'),
      spell('カヲル', 30, 'refuse'),
      spell('A/B'),
    ]).toEqual(['ﾊﾂﾄﾘ.ﾒｱﾘ-', 'ｱｲ', 'ｶｵﾙ', null, null]);
    const given = (bank_code, branch_code, account_number) =>
      mandateFields.safeParse({
        bank_code,
        branch_code,
        account_number,
        account_type: 1,
        holder: 'ア',
        status: 'active',
      });
    expect(accountInFile(given('9900', '１４０３０', '12345671').data, 'agent')).toMatchObject({
      branch_code: '403',
      account_number: '1234567',
    });
    expect(accountInFile(given('9900', '00580', '654321').data, 'transfer')).toMatchObject({
      branch_code: '059',
      account_type: 2,
      account_number: '0654321',
    });
    expect(given('0001', '14030', '1').error.issues[0].path).toEqual(['branch_code']);
  });
});

describe('bank transfer', () => {
  const on = '2026-11-05';

  it('applies only what is certain, and suggests the rest', async () => {
    const { books, bank, balances, waiting, ledger } = await office();
    const stay = (kana, more) => books.addStay(TEN_DAYS, { kana, ...more });
    const [named, numbered, twin, otherTwin, short] = [
      await stay('ショウジ キョウコ'),
      await stay('アベ ハル'),
      await stay('スズキ ミツ'),
      await stay('スズキ ミツ'),
      await stay('エンドウ トメ'),
    ];
    const father = await stay('カトウ シゲル');
    const mother = await stay('カトウ ウメ', { contractor_user_id: father.user_id });
    await books.close('2026-10');

    await bank.takeIn(
      transferFileOf([
        { on, name: 'ｼﾖｳｼﾞ ｷﾖｳｺ', amount: 5_500 },
        { on, name: '00000002 ﾀﾅｶ ｲﾁﾛｳ', amount: 5_500 },
        { on, name: 'ｶﾄｳ ｼｹﾞﾙ', amount: 11_000 },
        { on, name: 'ｽｽﾞｷ ﾐﾂ', amount: 5_500 },
        { on, name: 'ｴﾝﾄﾞｳ ﾄﾒ', amount: 5_060 },
        { on, name: '00000003 ｴﾝﾄﾞｳ ﾄﾒ', amount: 5_500 },
        { on, name: 'ﾘｿｸ', amount: 12 },
      ]),
    );
    expect(await balances(named, numbered, father, mother, twin, otherTwin, short)).toEqual([
      0, 0, 0, 0, 5_500, 5_500, 5_500,
    ]);
    const [namesake, lessFee, mistyped, interest] = await waiting();
    expect(namesake.suggestions.slice(0, 2).map(({ cautions }) => cautions)).toEqual(
      Array(2).fill(['同じ読みの人がほかにもいます']),
    );
    expect(mistyped.suggestions.slice(0, 2).map(({ parts }) => parts[0].payer_id)).toEqual([
      twin.payer_id,
      short.payer_id,
    ]);
    expect(interest.suggestions).toEqual([]);

    const { parts } = lessFee.suggestions[0];
    expect(parts).toMatchObject([{ payer_id: short.payer_id, amount: 5_060, fee: 440 }]);
    const match = (more) =>
      books.admin.send(transfers.matchBankLine, { id: lessFee.id, parts: [{ ...parts[0], ...more }] });
    for (const wrong of [{ fee: 400 }, { amount: 4_000, fee: 1_500 }, { amount: 5_500, fee: 0 }])
      expect((await match(wrong)).status).toBe(422);
    expect([(await match()).status, (await match()).status]).toEqual([200, 409]);
    const { entries } = await ledger(short);
    expect(entries.map(({ kind, amount }) => [kind, amount])).toEqual([
      ['invoice', 5_500],
      ['payment', -5_060],
      ['fee', -440],
    ]);
    await books.expectSound();

    await books.admin.call(transfers.setBankLineAside, { id: interest.id, reason: '利息' });
    await books.admin.call(reverseEntry, { id: entries[1].id, reason: '誤り' });
    expect(await balances(short)).toEqual([5_500]);
    expect((await waiting()).map(({ id }) => id)).toEqual([namesake.id, lessFee.id, mistyped.id]);
    await books.admin.call(transfers.restoreBankLine, { id: interest.id });
    expect(await waiting()).toHaveLength(4);
    await books.expectSound();
    expect(await unnamedInLog(server.db)).toEqual([]);
  });

  it('remembers a choice until it is forgotten or reversed', async () => {
    const { books, bank, balances, waiting, lines } = await office();
    const stay = await books.addStay(TEN_DAYS);
    await books.close('2026-10');
    const names = () => books.admin.data(transfers.transferNames.page);
    await bank.takeIn(statementOf([{ on, name: 'カ）ヤマダシヨウテン', amount: 2_000 }]));
    const [{ id }] = await waiting();
    const choose = () =>
      books.admin.call(transfers.matchBankLine, {
        id,
        remember: true,
        parts: [{ payer_id: stay.payer_id, amount: 2_000 }],
      });
    await choose();
    await books.admin.call(transfers.unmatchBankLine, { id, reason: '確認中' });
    expect(await names()).toEqual([]);
    await choose();

    await books.admin.call(transfers.saveTransferSettings, { layout: 'B', fee_cap: 0 });
    await bank.takeIn(
      transferFileOf([{ on, name: 'ｶ)ﾔﾏﾀﾞｼﾖｳﾃﾝ', amount: 3_500 }], { layout: 'B', lineEnd: '' }),
    );
    expect([await balances(stay), (await lines('matched')).length]).toEqual([[0], 2]);
    await books.admin.call(transfers.forgetTransferName, (await names())[0]);
    expect(await names()).toEqual([]);
    await books.expectSound();
  });

  it('counts each transfer once, in any order of overlapping files, and identical ones both', async () => {
    const line = { on, name: 'ｻﾄｳ ﾊﾅｺ', amount: 5_500 };
    const other = { on, name: 'ｱﾍﾞ ﾊﾙ', amount: 5_500, reference: 3 };
    const files = [
      transferFileOf([{ ...line, reference: 1 }, other]),
      transferFileOf(
        [
          { ...line, reference: 1 },
          { ...line, reference: 2 },
        ],
        { lineEnd: '\r' },
      ),
      statementOf([line, line, other], 'utf16le'),
      transferFileOf([{ ...other, cancels: true }]),
    ];
    for (const order of [
      [0, 1, 2, 3],
      [3, 2, 1, 0],
      [1, 3, 0, 2],
    ]) {
      const { books, bank, balances, lines } = await office();
      const stays = [await books.addStay(TEN_DAYS), await books.addStay(TEN_DAYS, { kana: 'アベ ハル' })];
      await books.close('2026-10');
      for (const index of order) await bank.takeIn(files[index]);
      expect((await bank.takeIn(...files)).payment_files.map(({ added }) => added)).toEqual([0, 0, 0, 0]);
      expect(await balances(...stays)).toEqual([0, 5_500]);
      expect((await lines()).map(({ state }) => state).sort()).toEqual([
        'cancelled',
        'cancelled',
        'matched',
        'waiting',
      ]);
      await books.expectSound();
    }
  });

  it('names a row of a statement that has no amount', async () => {
    const { books, bank, lines } = await office();
    await books.moveTo(on);
    const statement =
      '日付,摘要,出金額,入金額\n20261105,ｱﾍﾞ ﾊﾙ,,900\n20261105,手数料,300,\n20261105,ｻﾄｳ ﾊﾅｺ,,';
    expect((await bank.takeIn(Buffer.from(statement))).notices).toMatchObject([
      { row: 4, message: expect.stringContaining('空欄') },
    ]);
    expect(await lines('waiting')).toMatchObject([{ amount: 900 }]);
  });
});

it('reads or refuses any damaged file, and never crashes', async () => {
  const { books, bank } = await office();
  await bank.addDebitStay(TEN_DAYS);
  await books.close('2026-10');
  const lines = [{ on: '2026-11-05', name: '00000001 ｻﾄｳ', amount: 5_500, reference: 1 }];
  async function readRows(given) {
    const rows = Array.isArray(given) ? given : await rowsIn(given);
    return readStatement(rows, findStatement(rows) ?? mappedStatement(null, []), '2026-12-30');
  }
  const readers = [
    [debitResultOf((await bank.request('2026-10', '2026-11-05')).file), readDebitResults],
    [transferFileOf(lines), (bytes) => readTransfers(bytes, 'A', '2026-11-05')],
    [statementOf(lines), readRows],
    [
      readFileSync(new URL('../../../../e2e/examples/statements/bank-zengin-03/meisai.txt', import.meta.url)),
      (bytes) => readRows(statementRowsOf(bytes)),
    ],
  ];
  const dice = new Dice(91);
  let refused = 0;
  for (let round = 0; round < 1_500; round++) {
    const [whole, read] = readers[round % readers.length];
    const at = dice.between(0, whole.length - 1);
    const noise = Buffer.from(
      Array.from({ length: dice.between(0, 3) }, () =>
        dice.pick([0, 10, 32, 34, 44, 45, 48, 57, dice.between(0, 255)]),
      ),
    );
    const rest = whole.subarray(at + dice.pick([noise.length, noise.length, 0, 122, whole.length]));
    const bytes = Buffer.concat([whole.subarray(0, at), noise, rest]);
    try {
      await read(bytes);
    } catch (error) {
      expect(error).toBeInstanceOf(Unreadable);
      refused++;
    }
    if (round % 25 === 0) expect([200, 422]).toContain((await bank.send(bytes)).status);
  }
  expect(refused).toBeGreaterThan(500);
  await books.expectSound();
});
