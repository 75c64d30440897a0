import ExcelJS from 'exceljs';
import { describe, expect, it } from 'vitest';
import { rowsIn } from '@server/testing/file-rows';
import { findStatement, mappedStatement, proposeColumns, readStatement } from './statement-file';

const TODAY = '2026-12-30';

async function read(file, layout?) {
  const rows = await rowsIn(Buffer.from(file));
  return readStatement(rows, layout ?? findStatement(rows.slice(0, 100)), TODAY);
}

/** Each line as "day name yen", with a minus for a cancellation and ? for one that a clerk must see. */
async function linesOf(file, layout?) {
  return (await read(file, layout)).transfers.map(
    ({ booked_on, payer_name, amount, is_cancellation, doubt }) =>
      `${booked_on.replace('2026-12-', '')} ${payer_name.normalize('NFKC')} ${is_cancellation ? -amount : amount}${doubt ? '?' : ''}`,
  );
}

const text = (...lines) => lines.flat().join('\n');
const pad = (number, width) => String(number).padStart(width, '0');

/** A refund to the first payer lies between two deposits. */
const MOVES = [
  { day: 28, name: 'ｻﾄｳ', yen: 5500, balance: 105_500 },
  { day: 30, name: 'ｻﾄｳ', yen: -5500, balance: 100_000 },
  { day: 30, name: 'ｺﾞﾄｳ', yen: 11_000, balance: 111_000 },
].map((move, index) => ({
  ...move,
  no: index + 1,
  size: Math.abs(move.yen),
  into: move.yen > 0 ? move.yen : '',
  out: move.yen < 0 ? -move.yen : '',
  code: move.yen > 0 ? 1 : 2,
}));

const ANSER =
  '照会口座,番号,勘定日,（起算日）,出金金額（円）,入金金額（円）,小切手区分,残高（円）,取引区分,明細区分,金融機関名,支店名,摘要';
const BIZSTATION =
  '金融機関コード,金融機関名,支店コード,支店名,科目,口座番号,口座名,取引日,入払区分,取引区分,取引金額,内他店券金額,手形・小切手区分,手形・小切手番号,振込依頼人番号,振込依頼人名,仕向金融機関名,仕向支店名,摘要,EDI情報';
const bizstation = (m) =>
  `0005,ﾐﾎﾝ,012,ﾐﾎﾝ,1,0001234567,ｶ)ﾋﾖﾘ,0812${m.day},${m.code},11,${pad(m.size, 12)},${pad(0, 12)},,,${pad(0, 10)},${m.name},,,,`;
const zenginHeader = (opening = '') =>
  `1,03,0,081230,081228,081230,0009,ﾐﾎﾝ,001,ﾐﾎﾝ,000,1,0001234567,ｶ)ﾋﾖﾘ,1,1,${opening},`;

/** Each as the rows above, the row of a move, and the rows below. */
const LAYOUTS = {
  'BizSTATION 全明細': [
    ['1,012,見本支店,1,0,普通,0012345,カ）ヒヨリ,2026.12.1-2026.12.30,全明細,2026.12.30,12:34,,,'],
    (m) => `2,2026.12.${m.day},振込,${m.name},${m.out || 0},${m.into || 0},${m.balance}`,
    ['8', '9,1,2,,5500,16500,100000,111000'],
  ],
  'BizSTATION 入出金明細': [[BIZSTATION], bizstation],
  'BizSTATION 入出金明細 without headings': [[], bizstation],
  '全銀 with commas': [
    [zenginHeader(100_000)],
    (m) =>
      `2,${pad(m.no, 8)},0812${m.day},0812${m.day},${m.code},11,${pad(m.size, 12)},0,,,,,,,${m.name},,,ﾌﾘｺﾐ,,`,
    ['8,000002,0000000016500,000001,0000000005500,1,00000000111000,0000003,', '9,6,1,'],
  ],
  三菱UFJダイレクト: [
    ['日付,摘要,摘要内容,支払い金額,預かり金額,差引残高,メモ,未資金化区分,入払区分'],
    (m) =>
      `2026/12/${m.day},振込１,${m.name},${m.out},${m.into},${m.balance},,,${m.into ? '振替入金' : '振替支払い'}`,
  ],
  三井住友: [
    ['年月日,お引出し,お預入れ,お取り扱い内容,残高,メモ,ラベル'],
    (m) => `2026/12/${m.day},${m.out},${m.into},${m.name},${m.balance},,`,
  ],
  みずほ: [
    ['店番号,001', '口座番号,1234567', '明細通番,日付,お引出金額,お預入金額,残高,お取引内容'],
    (m) => `${m.no},2026.12.${m.day},${m.out},${m.into},${m.balance},${m.name}`,
  ],
  ANSER: [
    [ANSER],
    (m) =>
      `本店 普通 1234567,${pad(m.no, 3)},2026年12月${m.day}日,,${m.out},${m.into},,${m.balance},${m.into ? '振込入金' : '出金'},,,,${m.name}`,
    ['合計,,,,5500,16500'],
  ],
  ゆうちょダイレクト: [
    [
      'お客さま口座番号：10000-12345671',
      '明細件数：3',
      '取引日,入出金明細ＩＤ,受入金額（円）,払出金額（円）,詳細１,詳細２,現在（貸付）高,',
    ],
    (m) => `202612${m.day},202612${m.day}000000${m.no},${m.into},${m.out},送金,${m.name},${m.balance},`,
  ],
  ゆうちょBizダイレクト: [
    ['取引日,入出金区分,取引内容,送金人名等,受入明細番号,取扱口数,取引金額,現在（貸付）高,EDI情報等'],
    (m) => `202612${m.day},${m.into ? '受入' : '払出'},通常払込み,${m.name},,,${m.size},${m.balance},`,
  ],
  楽天: [
    ['取引日,入出金(円),取引後残高(円),入出金内容'],
    (m) => `202612${m.day},${m.yen},${m.balance},${m.name}`,
  ],
  PayPay: [
    [
      '操作日(年),操作日(月),操作日(日),操作時刻(時),操作時刻(分),操作時刻(秒),取引順番号,摘要,お支払金額,お預り金額,残高,メモ',
    ],
    (m) => `2026,12,${m.day},9,15,0,${pad(m.no, 5)},${m.name},${m.out},${m.into},${m.balance},`,
    ['合計,,,,,,,,5500,16500'],
  ],
  GMOあおぞら: [
    ['日付,摘要,入金金額,出金金額,残高,メモ'],
    (m) => `202612${m.day},${m.name},${m.into},${m.out},${m.balance},`,
  ],
  'a 信用金庫': [
    [
      '契約店舗コード,店舗名,科目,口座番号',
      '001,見本支店,普通,1234567',
      '日付,摘要,お支払い金額,お預かり金額,残高',
    ],
    (m) =>
      `2026/12/${m.day},${m.into ? '振込入金＊' : '振込'},${m.out || m.name},${m.into || m.name},${m.balance}`,
  ],
  'one with times and carried balances': [
    ['日時,入出金,金額,内容,残高', ',,,前月繰越,100000'],
    (m) => `2026-12-${m.day} 09:15:00,${m.into ? '入金' : '出金'},${m.size},${m.name},${m.balance}`,
    [',,,次月繰越,111000', '以上'],
  ],
};

const cellsOf = (line) => line.split(',').map((cell) => (/^\d+$/.test(cell) ? Number(cell) : cell || null));

async function workbookOf(lines) {
  const book = new ExcelJS.Workbook();
  book.addWorksheet('明細').addRows(lines.map(cellsOf));
  return book.xlsx.writeBuffer();
}

describe.each(Object.entries(LAYOUTS))('%s', (_, [above, rowOf, below = []]) => {
  const expected = ['28 サトウ 5500', '30 ゴトウ 11000'];
  const lines = [...above, ...MOVES.map(rowOf), ...below];

  it('gives the deposits, in either order and however Excel has saved it', async () => {
    const resaved = lines.map((line) => cellsOf(line).join().replace(/,+$/, ''));
    for (const file of [text(lines), text(resaved), await workbookOf(lines)]) {
      expect(await linesOf(file)).toEqual(expected);
      expect((await read(file)).notices).toEqual([]);
    }
    expect(await linesOf(text(above, MOVES.map(rowOf).reverse(), below))).toEqual(expected.toReversed());
  });

  it('reads a download that holds deposits only', async () => {
    const totals = below.map((line) =>
      line.replace('000001,0000000005500', '0,0').replace('9,1,2,,5500', '9,0,2,,0'),
    );
    expect(await linesOf(text(above, MOVES.filter(({ into }) => into).map(rowOf), totals))).toEqual(expected);
  });

  it('is refused when an amount was changed, if it has balances or totals', async () => {
    const changed = MOVES.map((m) => (m.no === 3 ? { ...m, yen: 11_500, into: 11_500, size: 11_500 } : m));
    const refusal = await read(text(above, changed.map(rowOf), below)).then(() => '', String);
    expect(refusal.includes('合いません')).toBe(rowOf !== bizstation);
  });
});

const PLAIN = '日付,摘要,出金金額,入金金額,残高';
const anser = (no, out, into, balance, mark, name = 'ｻﾄｳ', account = 1234567) =>
  `本店 普通 ${account},${no},2026年12月30日,,${out},${into},,${balance},,${mark},,,${name}`;
const zengin = (...rows) =>
  rows.map((row, no) => `2,${no + 1},081230,081230,${row.replace(/,(?=\D*$)/, ',0,,,,,,,')}`);

it.each([
  [
    'a cancelled withdrawal',
    [ANSER, anser(1, 5500, '', 94_500, ''), anser(2, 5500, '', 100_000, '取消')],
    [],
  ],
  [
    'the same without balances',
    [ANSER, anser(1, '', 5500, '', ''), anser(2, 5500, '', '', ''), anser(3, 5500, '', '', '取消')],
    ['30 サトウ 5500'],
  ],
  [
    'the same among the deposits',
    [PLAIN, '2026/12/30,ｻﾄｳ,5500,,94500', '2026/12/30,ｻﾄｳ ﾄﾘｹｼ,,5500,100000'],
    [],
  ],
  ['the same as a minus', [PLAIN, '2026/12/30,ｻﾄｳ,5500,,94500', '2026/12/30,ｻﾄｳ,-5500,,100000'], []],
  ['the same in words', [PLAIN, '2026/12/30,出金取消 ｻﾄｳ,,5500,'], []],
  [
    'a cancellation among the withdrawals',
    [PLAIN, '2026/12/29,ｻﾄｳ,,5500,', '2026/12/30,ｻﾄｳ(取消),5500,,'],
    ['29 サトウ 5500', '30 サトウ -5500'],
  ],
  [
    'a cancellation, newest first',
    [ANSER, anser(2, '', 5500, 100_000, '取消'), anser(1, '', 5500, 105_500, '')],
    ['30 サトウ -5500', '30 サトウ 5500'],
  ],
  [
    'a deposit cancelled in place',
    [ANSER, anser(1, '', 900, 900, '', 'ｱﾍﾞ'), anser(2, '', 5500, 900, '取消')],
    ['30 アベ 900', '30 サトウ 5500', '30 サトウ -5500'],
  ],
  [
    'a cancellation as a code',
    ['日付,摘要,入金額,取消区分', '2026/12/30,ｻﾄｳ,5500,1', '2026/12/30,ｱﾍﾞ,900,0'],
    ['30 サトウ -5500', '30 アベ 900'],
  ],
  [
    'a cancellation in a column unknown',
    ['日付,摘要,入金額,備考', '2026/12/30,ｻﾄｳ,5500,取消', '2026/12/30,ｱﾍﾞ,900,請求書の訂正分'],
    ['30 サトウ -5500', '30 アベ 900?'],
  ],
  [
    '全銀 corrections',
    [
      zenginHeader(),
      ...zengin('1,11,5500,ｻﾄｳ', '2,19,5500,ｻﾄｳ', '2,11,900,ｱﾍﾞ', '1,19,900,ｱﾍﾞ', '1,19,700,ｲﾄｳ'),
      '8,3,7100,2,6400',
      '9',
    ],
    ['30 サトウ 5500', '30 サトウ -5500', '30 イトウ 700?'],
  ],
  [
    'a transfer of ours that came back',
    [PLAIN, '2026/12/30,組戻 ｻﾄｳ,,5500,', '2026/12/30,組戻手数料,880,,'],
    ['30 サトウ 5500?'],
  ],
  [
    'a direction that only the balance gives',
    [
      '日付,取引区分,金額,摘要,残高',
      '2026/12/01,,,繰越,100000',
      '2026/12/30,振込,5500,ｻﾄｳ,94500',
      '2026/12/30,振込,900,ｱﾍﾞ,95400',
    ],
    ['30 アベ 900'],
  ],
  [
    'a direction in a column unknown',
    ['日付,金額,摘要,方向', '2026/12/30,5500,ｻﾄｳ,出', '2026/12/30,900,ｱﾍﾞ,入'],
    ['30 アベ 900'],
  ],
  [
    'a direction in words beside an unsigned 入出金額',
    ['日付,区分,入出金額,摘要', '2026/12/30,出金,5500,ｻﾄｳ', '2026/12/30,入金,900,ｱﾍﾞ'],
    ['30 アベ 900'],
  ],
  [
    'a direction in codes that the balances bear out',
    ['日付,区分,金額,摘要,残高', '2026/12/30,2,5500,ｻﾄｳ,100', '2026/12/30,1,900,ｱﾍﾞ,1000'],
    ['30 アベ 900'],
  ],
  [
    'a deposit with a note like a label',
    ['日付,摘要,入金額,メモ', '2026/12/30,ｻﾄｳ,5500,繰越', '2026/12/30,ｱﾍﾞ,900,合計'],
    ['30 サトウ 5500', '30 アベ 900'],
  ],
  [
    'two accounts that each begin with a carried balance',
    [
      PLAIN,
      ',前月繰越,,,100',
      '2026/12/28,,100,,0',
      '2026/12/30,ｻﾄｳ,,5500,5500',
      ',前月繰越,,,7000',
      '2026/12/29,ｱﾍﾞ,,900,7900',
    ],
    ['30 サトウ 5500', '29 アベ 900'],
  ],
  ['a list of senders', ['取引日,振込依頼人名,金額', '26/12/30,ｻﾄｳ,5500'], ['30 サトウ 5500']],
  [
    'names that begin like totals',
    [
      '摘要,日付,入金額',
      '計良 花子,2026/12/30,100',
      '合計商事,2026/12/30,200',
      '繰越 太郎,2026/12/30,300',
      '計,2026/12/30,400',
      'ｶ)ﾃｲｾｲ,2026/12/30,500',
      '合計（5件）,,1500',
      ',,1500',
    ],
    ['30 計良 花子 100', '30 合計商事 200', '30 繰越 太郎 300', '30 計 400', '30 カ)テイセイ 500'],
  ],
  [
    'dated totals and an opening amount',
    [
      PLAIN,
      '2026/12/01,前月繰越,,100000,100000',
      '2026/12/29,ｻﾄｳ,,5500,105500',
      '2026/12/29,日計,,5500,',
      '2026/12/30,ｱﾍﾞ,,900,106400',
      '12月計,,0,6400,',
      '入金件数,,,2,',
      '※2026/12/30 現在',
    ],
    ['29 サトウ 5500', '30 アベ 900'],
  ],
  [
    'two accounts in turn',
    [
      ANSER,
      anser(1, '', 5500, 5500, ''),
      anser(1, 100, '', 900, '', '', 7654321),
      anser(2, 500, '', 5000, ''),
      anser(2, '', 5500, 6400, '', 'ｻﾄｳ', 7654321),
    ],
    ['30 サトウ 5500', '30 サトウ 5500'],
  ],
  [
    'two accounts under their own headings',
    [
      '科目,店,名,口座番号',
      '普通,1,本店,1111111',
      PLAIN,
      '2026/12/30,ｻﾄｳ,,5500,5500',
      '科目,店,名,口座番号',
      '普通,1,本店,2222222',
      '日付,入金額,残高,摘要',
      '2026/12/30,5500,5500,ｻﾄｳ',
    ],
    ['30 サトウ 5500', '30 サトウ 5500'],
  ],
  [
    'two downloads that overlap',
    [PLAIN, '2026/12/30,ｻﾄｳ,,5500,5500', PLAIN, '2026/12/30,ｻﾄｳ,,5500,5500'],
    ['30 サトウ 5500', '30 サトウ 5500?'],
  ],
  [
    'rows sorted by name',
    [PLAIN, '2026/12/30,ｱﾍﾞ,,900,1500', '2026/12/30,ｲﾄｳ,100,,600', '2026/12/30,ｳﾉ,,50,1550'],
    ['30 アベ 900', '30 ウノ 50'],
  ],
])('reads %s', async (_, lines, expected) => {
  expect(await linesOf(text(lines))).toEqual(expected);
});

it.each([
  [['日付,入払区分,金額,摘要', '2026/12/30,3,5500,ｻﾄｳ'], 2, '入払区分'],
  [['日付,入払区分,金額,摘要', '2026/12/30,,5500,ｻﾄｳ'], 2, '入払区分'],
  [['日付,取引区分,金額,摘要', '2026/12/30,振込,5500,ｻﾄｳ'], 2, '取引区分'],
  [['日付,区分,入出金額,摘要', '2026/12/30,2,5500,ｻﾄｳ'], 2, '区分'],
  [['日付,DC,金額,振込依頼人名', '2026/12/30,D,5500,ｻﾄｳ'], 2, '金額'],
  [[PLAIN, '2026/12/30,ｻﾄｳ,,5,500,105500'], 2, '入金金額'],
  [['日付,金額,摘要', '2026/12/30,5500,ｻﾄｳ'], 2, '金額'],
  [[ANSER, anser(1, '', 5500, '', '保留')], 2, '明細区分'],
  [['日付,摘要,入金額,取消区分', '2026/12/30,ｻﾄｳ,5500,9'], 2, '取消区分'],
  [[PLAIN, '2026/12/30,ｻﾄｳ,,55OO,'], 2, '入金金額'],
  [[PLAIN, '2026/12/30,ｻﾄｳ,100,5500,'], 2, '入金金額'],
  [[PLAIN, '2026/12/30,ｱﾍﾞ,,900,', ',合計商事,,900,'], 3, '日付'],
  [[PLAIN, '46386,ｻﾄｳ,,5500,'], 2, '日付'],
  [[PLAIN, '2026/12/30,ｻﾄｳ,,5500,', '合計,,,16500,'], 3, '入金金額'],
  [[PLAIN, '2026/12/29,ｻﾄｳ,,5500,105500', '2026/12/30,ｱﾍﾞ,,900,117400'], 3, '残高'],
  [[PLAIN, '2026/12/29,ｻﾄｳ,,5500,105500', '2026/12/30,ｱﾍﾞ,,9'], 3, '残高'],
  [[zenginHeader(), ...zengin('1,11,5500,ｻﾄｳ'), '8,2,16500,0,0', '9'], 3, '入金合計'],
  [[zenginHeader(), ...zengin('1,11,5500,ｻﾄｳ')], 2, null],
  [['日付,摘要,出金金額,残高', '2026/12/30,ｻﾄｳ,5500,0'], 1, '入金額'],
])('refuses %j, naming the cell', async (lines, line, column) => {
  await expect(read(text(lines))).rejects.toMatchObject({ line, column });
});

it('reads the columns that a person mapped, and joins those that share a field', async () => {
  expect(proposeColumns(['Date', '摘要', '金額', '入出金'])).toEqual([
    null,
    'description',
    'amount',
    'direction',
  ]);
  const layout = mappedStatement(1, ['date', 'name', 'name', 'deposit']);
  const page = ['Date,Sei,Mei,In', '2026/12/30,ｻﾄｳ,ﾊﾅｺ,5500'];
  expect(await linesOf(text(page, page), layout)).toEqual(Array(2).fill('30 サトウ ハナコ 5500'));
});

describe("a bank's own columns", () => {
  const pair = (headings, first, second) =>
    text(`日付,振込依頼人名,${headings}`, `2026/12/1,ｻﾄｳ,${first}`, `2026/12/2,ｺﾞﾄｳ,${second}`);

  it.each([
    ['入出金フラグ,入出金額', '1,100', '2,200', []],
    ['入/出,入金額', '入,100', '出,200', []],
    ['種類,入金額', '振込入金,100', '振込出金,200', ['02 ゴトウ 200?']],
    ['入金,取消FLG', '100,0', '200,1', ['02 ゴトウ -200']],
    ['入金,組戻有無', '100,無', '200,有', ['02 ゴトウ -200']],
    ['No,金額,仕向支店', '1,100,本店', '2,2.00E+02,本店', ['02 ゴトウ 200']],
  ])('reads %s', async (headings, first, second, rest) => {
    expect(await linesOf(pair(headings, first, second))).toEqual(['01 サトウ 100', ...rest]);
  });

  it.each([
    ['貸借,入出金額', '貸,100', '借,200', 2],
    ['受取人名,振込金額', 'ﾓﾘ ﾊｼﾞﾒ,100', 'ﾓﾘ ﾊｼﾞﾒ,200', 2],
    ['入金,取消日', '100,', '200,2026/12/3', 3],
    ['入金,処理結果', '100,正常', '200,エラー', 3],
    ['入金額,振込入金額', '100,', ',200', 3],
  ])('stops at %s', async (headings, first, second, line) => {
    await expect(read(pair(headings, first, second))).rejects.toMatchObject({ line });
  });

  it('drops no deposit that stands above the headings, or that names an account and no day', async () => {
    const [headings, row] = ['日付,摘要,出金,入金', '2026/12/1,ｻﾄｳ,,100'];
    await expect(read(text(row, headings, row))).rejects.toMatchObject({ line: 1 });
    await expect(read(text(headings, row, ',ｺﾞﾄｳ 普通 1234567,,200'))).rejects.toMatchObject({ line: 3 });
  });
});
