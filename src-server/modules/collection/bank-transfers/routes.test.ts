// Statements through the importer, and one payment by two routes.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { bankLines, getBankLine } from '@shared/api/collection/bank-transfers';
import { getLedger, recordPayment } from '@shared/api/billing/ledger';
import { importFiles } from '@shared/api/imports/imports';
import { PaymentType } from '@shared/enums/billing';
import { bankOf, debitResultOf, transferFileOf } from '@server/testing/bank-files';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';
import { findPaidByBank } from '@server/modules/billing/ledger/paid-by-bank';

const server = useTestServer();
const on = '2026-12-30';
const PLAIN = '日付,摘要,出金金額,入金金額,残高';
const file = (...lines) => Buffer.from(lines.join('\n'));

function samples(name) {
  const folder = new URL(`../../../../e2e/examples/statements/${name}/`, import.meta.url);
  return readdirSync(folder).map((each) => readFileSync(new URL(each, folder)));
}

/** K001 (佐藤) owes 5,500 for October, and as much for each further month. K002 (後藤) owes 11,000. */
async function office(months = ['2026-10']) {
  const books = await openBooks(server);
  const stays = [
    await books.addStay({ A: ['2026-10-22', months.length > 1 ? '2026-11-10' : '2026-10-31'] }),
    await books.addStay({ A: ['2026-10-05', '2026-10-24'] }, { name: '後藤 京子', kana: 'ゴトウ キョウコ' }),
  ];
  for (const month of months) await books.close(month);
  await books.moveTo(on);
  const lines = () => books.admin.data(bankLines.page, { sort: 'booked_on' });
  const send = (bytes, dry_run = false) =>
    books.admin.send(importFiles, { files: [{ name: 'a', bytes }], dry_run });
  return {
    books,
    stays,
    lines,
    send,
    async load(...files) {
      for (const bytes of files) expect((await send(bytes)).body).toMatchObject({ data: { errors: [] } });
    },
    states: async () => (await lines()).map(({ state }) => state).sort(),
    owed: () =>
      Promise.all(
        stays.map(
          async ({ payer_id }) => (await books.admin.data(getLedger, { id: payer_id })).account.balance,
        ),
      ),
  };
}

const BOTH = [
  [0, 0],
  ['matched', 'matched'],
];
const FIRST = [[0, 11_000], ['matched']];
const SECOND = [[5_500, 0], ['matched']];
const TWINS = [
  [0, 11_000],
  ['matched', 'waiting'],
];

it.each(
  Object.entries({
    'bank-withdrawal-as-deposit': SECOND,
    'bank-bizstation-dates': SECOND,
    'bank-cancel-flag': [[5_500, 11_000], ['waiting']],
    'bank-cancel-pair': [
      [5_500, 11_000],
      ['cancelled', 'cancelled'],
    ],
    'bank-twin-by-reference': TWINS,
    'bank-twin-other-account': TWINS,
    'bank-haraikomi-dropped': BOTH,
    'bank-yucho-biz-name': BOTH,
    'bank-kanji-payer': BOTH,
    'bank-bizstation-all': BOTH,
    'bank-zengin-03': BOTH,
    'bank-shinkin': BOTH,
    'bank-repeated-headings': BOTH,
    'bank-smbc-web21': FIRST,
    'bank-xlsx': FIRST,
    'bank-total-row': FIRST,
  }),
)('takes in %s, and nothing more the second time', async (name, expected) => {
  const { books, load, owed, states } = await office();
  await load(...samples(name), ...samples(name));
  expect([await owed(), await states()]).toEqual(expected);
  await books.expectSound();
});

it('names the columns that a statement or a cash book lacks', async () => {
  const { send } = await office();
  const errorsOf = async (name) => JSON.stringify((await send(samples(name)[0], true)).body.data.errors);
  expect(await errorsOf('bank-no-name-column')).toContain('「振込依頼人名」か「摘要」の列がありません');
  expect(await errorsOf('payments-taken-for-statement')).toMatch(/入金番号.*契約番号/);
});

describe('overlapping files', () => {
  it('add nothing in another layout of the same account', async () => {
    const { load, owed, states } = await office();
    const names = [
      'bank-kanji-payer',
      'bank-zengin-03',
      'bank-yucho-biz-name',
      'bank-shinkin',
      'bank-haraikomi-dropped',
    ];
    await load(
      ...names.flatMap(samples),
      file(
        '照会口座,番号,勘定日,入金金額（円）,残高（円）,摘要',
        '本店 普通 1234567,77,2026/12/30,5500,105500,振込 ｻﾄｳ ﾊﾅｺ',
      ),
    );
    expect([await owed(), await states()]).toEqual(BOTH);
  });

  it('add nothing after Excel has rounded their long numbers', async () => {
    const { load, owed, states } = await office();
    const [original] = samples('bank-kanji-payer');
    const resaved = original.toString('latin1').replace(/20261230000000\d/g, '2.02612E+14');
    await load(original, Buffer.from(resaved, 'latin1'));
    expect([await owed(), await states()]).toEqual(BOTH);
  });

  it('leave to a clerk a line that may be another file’s in kanji', async () => {
    const { load, owed, states } = await office(['2026-10', '2026-11']);
    await load(
      transferFileOf([{ on, name: 'ｻﾄｳ ﾊﾅｺ', amount: 5_500, reference: 1 }]),
      file(PLAIN, `${on},佐藤 花子,,5500,9000`),
    );
    expect([await owed(), await states()]).toEqual([
      [5_500, 11_000],
      ['matched', 'waiting'],
    ]);
  });

  it('know a line that was stored without its name, and give it the name', async () => {
    const { load, lines } = await office();
    await load(file(PLAIN, `${on},振込,,5500,105500`), ...samples('bank-yucho-biz-name'));
    expect((await lines()).map(({ payer_name }) => payer_name).sort()).toEqual(['ｺﾞﾄｳ ｷﾖｳｺ', 'ｻﾄｳ ﾊﾅｺ']);
  });
});

describe('a cancellation', () => {
  it.each(['訂正', '入金取消 ｻﾄｳ ﾊﾅｺ'])(
    'in the next day’s file, as %s, takes the payment back',
    async (words) => {
      const { books, load, owed } = await office();
      await load(file(PLAIN, '2026/12/29,ｻﾄｳ ﾊﾅｺ,,5500,105500'), file(PLAIN, `${on},${words},5500,,100000`));
      expect(await owed()).toEqual([5_500, 11_000]);
      await books.expectSound();
    },
  );

  it('that was once stored as a deposit takes the real one back when it is read rightly', async () => {
    const { load, owed } = await office();
    await load(file(PLAIN, `${on},ｻﾄｳ ﾊﾅｺ,,5500,105500`), file(PLAIN, `${on},ｻﾄｳ ﾊﾅｺ,,5500,100000`));
    await load(...samples('bank-cancel-pair'));
    expect(await owed()).toEqual([5_500, 11_000]);
  });

  it('that does not say whose it is holds each transfer that it could be', async () => {
    const { load, states } = await office();
    await load(file(PLAIN, `${on},ｻﾄｳ ﾊﾅｺ,,5500,5500`, `${on},ｱﾍﾞ ﾊﾙ,,5500,11000`, `${on},訂正,5500,,5500`));
    expect(await states()).toEqual(Array(3).fill('waiting'));
  });
});

describe('one payment by two routes', () => {
  const fromBank = {
    statement: samples('statement-then-payments-file')[0],
    振込入金通知: transferFileOf([{ on, name: 'ｻﾄｳ ﾊﾅｺ', amount: 5_500 }]),
  };

  describe.each(Object.entries(fromBank))('a %s', (_, bytes) => {
    it.each(['by hand', 'as cash', 'in a payments file'])('waits after it was entered %s', async (how) => {
      const { books, stays, load, owed, lines } = await office(['2026-10', '2026-11']);
      const method = how === 'as cash' ? PaymentType.cash : PaymentType.transfer;
      if (how === 'in a payments file')
        await load(file('入金番号,契約番号,入金日,入金額', 'P1,K001,2026/12/26,5500'));
      else await books.pay(stays[0], 5_500, { paid_on: '2026-12-26', method });
      await load(bytes);
      expect(await owed()).toEqual([5_500, 11_000]);
      const { suggestions } = await books.admin.data(getBankLine, { id: (await lines())[0].id });
      expect(suggestions[0].cautions).toEqual([expect.stringContaining('5,500円の入金が登録済み')]);
    });

    it('is not entered again by a payments file', async () => {
      const { load, send, owed } = await office();
      await load(bytes);
      const { body } = await send(samples('statement-then-payments-file')[1]);
      expect(body.errors.files).toEqual([expect.stringMatching(/2行目.*消込済み/)]);
      expect(await owed()).toEqual([0, 11_000]);
    });

    it('is not entered again by hand, unless the clerk says that it is another', async () => {
      const { books, stays, load, owed } = await office();
      await load(bytes);
      const payment = {
        payer_id: stays[0].payer_id,
        amount: 5_500,
        paid_on: '2026-12-27',
        method: PaymentType.transfer,
      };
      expect((await books.admin.send(recordPayment, payment)).body.errors.is_separate[0]).toContain(
        '消込済み',
      );
      expect(await owed()).toEqual([0, 11_000]);
      await books.admin.call(recordPayment, { ...payment, is_separate: true });
      await books.admin.call(recordPayment, { ...payment, paid_on: '2026-12-01' });
      expect(await owed()).toEqual([-11_000, 11_000]);
    });
  });

  it('is known in a batch, also when the clerk split it', async () => {
    const { books, stays, load } = await office();
    await load(...samples('bank-shinkin'));
    const plan = ({ id }, amount, method = PaymentType.transfer) => ({
      contract_id: id,
      paid_on: '2026-12-28',
      amount,
      method,
    });
    const planned = [
      plan(stays[0], 5_500),
      plan(stays[1], 5_000),
      plan(stays[1], 6_000),
      plan(stays[0], 700),
      plan(stays[0], 5_500, PaymentType.cash),
    ];
    const ctx = {
      from: (table) => server.db.selectFrom(table).where(`${table}.company_id`, '=', books.company.id),
    };
    const found = await findPaidByBank(ctx, planned);
    expect(planned.map((each) => found.has(each))).toEqual([true, true, true, false, false]);
  });

  it('is never paid by a collector’s or an agent’s remittance', async () => {
    const books = await openBooks(server);
    const bank = bankOf(books);
    await bank.setUp();
    const days = { A: ['2026-10-01', '2026-10-10'] };
    await books.addStay(days);
    await bank.addDebitStay(days, {}, { name: '阿部 春', kana: 'アベ ハル' });
    await books.close('2026-10');
    const { file: request } = await bank.request('2026-10', '2026-11-27');
    await books.moveTo(on);
    await bank.takeIn(
      file(
        '日付,取引区分,摘要,入金額,振込依頼人コード',
        '2026/11/27,振替,ｱﾍﾞ ﾊﾙ,5500,',
        '2026/11/30,振込,ｶ)ﾐﾎﾝ,5500,0000000001',
        '2026/12/20,振込,ｽﾄﾗｲﾌﾟｼﾞﾔﾊﾟﾝ(ｶ,5500,0000000001',
        '2026/12/21,口座振替,ｻﾄｳ ﾊﾅｺ,5500,',
      ),
    );
    await bank.takeIn(debitResultOf(request));
    expect(await books.admin.data(bankLines.page, { state: 'waiting' })).toHaveLength(4);
  });
});
