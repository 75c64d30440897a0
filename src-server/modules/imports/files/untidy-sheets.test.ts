import { describe, expect, it } from 'vitest';
import { csv, workbook } from '../../../testing/importing';
import { read, readWith } from '../../../testing/read-sheets';

const has = (text) => expect.stringContaining(text);
const HEAD = '契約番号,施設コード,利用者氏名,利用者カナ,メニューコード,開始日';
const ROW = 'K1,H1,佐藤 花子,サトウ ハナコ,A,2026/10/1';
const OTHER = ROW.replace('K1', 'K2');
const PRICES = '施設コード,施設名,メニューコード,メニュー名,区分,料金種別,単価,税区分,適用開始日';
const PRICE = 'H1,さくら,A,Aプラン,基本,日額,550,標準,2026/4/1';
const PAYMENTS = ['入金番号,契約番号,入金日,入金額,備考', 'P1,K1,2026/11/1,5500'];
const lines = (...all) => read(csv('a.csv', ...all));
const withColumn = (heading, cell) => lines(`${HEAD},${heading}`, `${ROW},${cell}`);

describe('what would be lost or misread in silence', () => {
  it.each([
    ['a row sorted above the headings', [ROW, HEAD, OTHER], 1],
    ['a table above one of another kind', [HEAD, ROW, '', PRICES, PRICE], 4],
    ['a table above a wider one', [HEAD, ROW, '', `${HEAD},終了日`, `${OTHER},2026/10/9`], 4],
    ['a faulty row whose code begins with a mark', [...PAYMENTS, '#2,K1,2026/11/2,'], 3],
    ['a faulty row with 合計 in its remarks', [...PAYMENTS, '2,3,20261101,?,2か月分合計'], 3],
  ])('stops at %s', async (_, all, row) => {
    expect((await lines(...all)).errors[0]).toMatchObject({ row });
  });

  it.each([
    [['価格表（税抜）', PRICES, PRICE], '税込'],
    [[PRICES, PRICE, '※単価はすべて税別です'], '3行目'],
    [[`${PRICES},備考`, `${PRICE},税別`], '2行目'],
    [[PRICES.replace('単価', '単価（本体）'), PRICE], '税込'],
    [['単位：千円', '契約番号,基準日,繰越残高', 'K1,2026/9/30,12'], '1円単位'],
  ])('stops at amounts that %j says are not ours', async (all, cause) => {
    expect((await lines(...all)).errors).toMatchObject([{ message: has(cause) }]);
  });

  it('believes a heading that states its tax, and a title that agrees', async () => {
    const stated = await lines('税抜価格は別紙', PRICES.replace('単価', '単価（税込）'), PRICE);
    const agreeing = await readWith({ basis: 'exclusive' }, csv('a.csv', '価格表（税抜）', PRICES, PRICE));
    expect([stated.errors, agreeing.errors]).toEqual([[], []]);
  });

  it.each(['契約番号,基準日,残高（前受金）', '契約番号,基準日,残高（お預り）'])(
    'asks about %s',
    async (headings) => {
      expect((await lines(headings, 'K1,2026/9/30,100')).rows).toEqual([]);
    },
  );

  it.each([
    ['退院日（仮）', '2026/10/9'],
    ['住所（緊急時）', '札幌市1'],
    ['請求先名,宛名', '森事務所,森 弁'],
    ['No.', '取消'],
    ['連絡事項', '転院'],
    ['摘要', '10月末まで'],
    ['特記', '半額'],
    ['代理人', '山田太郎'],
    ['おむつ', '使用'],
    ['住所', '本人と同じ'],
    ['住所', '同居'],
    ['住所1,住所2', '札幌市北一条,1月2日'],
    ['住所,建物名,部屋番号', '札幌市1,見本荘,101'],
    ['契約者氏名', '長男'],
    ['請求先名', '保証人と同じ'],
  ])('stops at %s holding %s', async (heading, cell) => {
    expect((await withColumn(heading, cell)).errors).toHaveLength(1);
  });

  it('takes no row of values for the headings when columns are mapped by their place', async () => {
    const file = csv('a.csv', 'P1,K1,R8.11.1,千', 'P2,K1,R8.11.2,200');
    const columns = { '1列目': '入金番号', '2列目': '契約番号', '3列目': '入金日', '4列目': '入金額' };
    expect(await readWith({ answers: [{ kind: 'payments', columns }] }, file)).toMatchObject({
      errors: [{ row: 1, column: '4列目' }],
      rows: [{ amount: 200 }],
    });
  });

  it('shows a note that is stuck on a cell', async () => {
    const file = await workbook({ a: [HEAD, ROW] }, ({ worksheets: [sheet] }) => {
      sheet.getCell('F1').note = '西暦で';
      sheet.getCell('F2').note = '10/10退院';
    });
    expect((await read(file)).notices).toMatchObject([{ row: 2, message: has('10/10退院') }]);
  });

  it.each([
    [{ sheet: '去年', kind: 'skip' }, '去年'],
    [{ columns: { 退院: null } }, '退院'],
    [{ columns: { 退院日: '終わり' } }, '終わり'],
    [{ values: { 支払: '現金' } }, '支払'],
    [{ values: { 施設コード: 'H2' } }, '列があります'],
  ])('refuses the answer %j, which would do nothing', async (answer, cause) => {
    const file = csv('a.csv', `${HEAD},退院日`, `${ROW},2026/10/9`);
    expect((await readWith({ answers: [answer] }, file)).errors).toMatchObject([{ message: has(cause) }]);
  });

  it('bills nobody for an example', async () => {
    for (const file of [
      csv('a.csv', `No,${HEAD}`, `例,${OTHER}`, `1,${ROW}`),
      csv('a.csv', `${HEAD},備考`, `${OTHER},（記入例）`, `${ROW},例：月末に電話`),
      csv('a.csv', HEAD, `例）${OTHER}`, ROW),
      await workbook({ 入力: [HEAD, ROW], 記入例: [HEAD, OTHER], 説明: ['開始日,西暦で,2026/10/1'] }),
    ]) {
      const { errors, rows, notices } = await read(file);
      expect([errors, rows.map(({ contract_no }) => contract_no)]).toEqual([[], ['K1']]);
      expect(JSON.stringify(notices)).toContain('記入例');
    }
  });

  it.each([[['K1,停止']], [['契約番号', 'K9']]])(
    'takes no list of contracts for a look-up: %j',
    async (list) => {
      const { errors } = await read(await workbook({ 台帳: [HEAD, ROW], 今月: list }));
      expect(errors).toMatchObject([{ file: has('今月') }]);
    },
  );
});

describe('what is ordinary', () => {
  it.each([
    ['都道府県,市区町村,町域,番地', '東京都,中野区,中野,1-1', { address: '東京都中野区中野1-1' }],
    ['数量', '2枚', { quantity: 2 }],
    ['数量', '2E+00', { quantity: 2 }],
    ['数量,支払方法', '-,未定', {}],
    ['支払方法', '自動引落', { payment_type: 2 }],
    ['終了日', '利用継続中', {}],
    ['終了日', '～2026/10/9', { end_on: '2026-10-09' }],
    ['終了日', '2026年10月9日 10時30分', { end_on: '2026-10-09' }],
    ['医師,入力担当,ベッド番号,値引', '山田 太郎,森 花,2,なし', {}],
  ])('reads %s holding %s', async (heading, cell, values) => {
    expect(await withColumn(heading, cell)).toMatchObject({ errors: [], rows: [values] });
  });

  it('reads a period from one cell, or from three under one heading', async () => {
    const head = HEAD.replace('開始日', '利用期間');
    const merged = await workbook({ a: [head, `${ROW},～,2026/10/9`, `${OTHER},～,`] }, ({ worksheets }) =>
      worksheets[0].mergeCells('F1:H1'),
    );
    for (const file of [merged, csv('a.csv', head, `${ROW} ～ 2026/10/9`, `${OTHER}～`)]) {
      const { errors, rows } = await read(file);
      expect([errors, ...rows.map(({ start_on, end_on }) => [start_on, end_on])]).toEqual([
        [],
        ['2026-10-01', '2026-10-09'],
        ['2026-10-01', undefined],
      ]);
    }
  });

  it('takes labels with their values for a title', async () => {
    const title = ['施設コード,H001,施設名,さくら,電話番号,011-000-0000', '作成日,2026/10/1,担当,森'];
    expect(await lines(...title, '', HEAD, ROW)).toMatchObject({ errors: [], rows: [{ contract_no: 'K1' }] });
  });

  it('reads the short words of a price list', async () => {
    expect(await lines(PRICES, 'H1,さくら,W,水,OP,円/日,1.30E+02,8%（軽減）,2026/4/1')).toMatchObject({
      rows: [{ kind: 'option', unit_price: 130, tax_category: 'reduced' }],
    });
  });

  it.each(['合計（税込）,,,5500', '小計（3階）,,,5500', '― 以下余白 ―', '2026/11/30 作成', '3階東病棟'])(
    'passes over %s',
    async (line) => {
      expect(await lines(...PAYMENTS, line)).toMatchObject({ errors: [], rows: [{ amount: 5500 }] });
    },
  );

  it('is not held up by a label with many digits', async () => {
    expect((await lines(...PAYMENTS, `合計${'1'.repeat(200)}x,,,1`)).errors[0]).toMatchObject({ row: 3 });
  });
});
