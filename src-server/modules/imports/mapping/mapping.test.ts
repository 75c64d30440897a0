import { beforeEach, describe, expect, it } from 'vitest';
import { forgetMapping, listMappings } from '@shared/api/imports/mappings';
import { importFiles, importPaymentFiles } from '@shared/api/imports/imports';
import { Role } from '@shared/enums/roles';
import { exampleFiles } from '../../../testing/examples';
import { csv, importingCompany, workbook } from '../../../testing/importing';
import { read, readWith } from '../../../testing/read-sheets';
import { useTestServer } from '../../../testing/test-server';

const has = (text) => expect.stringContaining(text);
const HEAD = '契約番号,施設コード,利用者氏名,利用者カナ,メニューコード,開始日';
const ROW = 'K1,H1,佐藤 花子,サトウ ハナコ,A,2026/10/1';
const PAYMENT = '入金番号,契約番号,入金日,入金額';
const withColumns = (headings, cells) => read(csv('c.csv', `${HEAD},${headings}`, `${ROW},${cells}`));
const HANAKO = {
  contract_no: 'K1',
  user_name: '佐藤 花子',
  user_kana: 'サトウ ハナコ',
  start_on: '2026-10-01',
};

describe('headings', () => {
  it.each([
    ['契約No.,病院コード,ご利用者様のお名前,ふりがな,プラン,ご利用開始日（西暦）', ROW],
    ['【契約番号】,施設CD,患者名 ※必須,氏名（カナ）,メニューコード＊,入院年月日', ROW],
    ['①契約番号,2.施設コード,"利用者\n氏名",利用者氏名（フリガナ）,商品コード,利用開始', ROW],
    [
      '契約番号,施設名,名,姓,メイ,セイ,プラン名,開始年,開始月,開始日',
      'K1,H1,花子,佐藤,ハナコ,サトウ,A,2026,10,1',
    ],
    [
      '契約番号,施設コード,利用者姓,利用者名,姓カナ,名カナ,メニューコード,入所日',
      'K1,H1,佐藤,花子 様,サトウ,ハナコ,A,2026/10/1 14:30',
    ],
    [
      '契約番号,施設コード,施設名,氏名,姓,名,カナ,メニューコード,メニュー名,開始日',
      'K1,H1,さくら,佐藤 花子,佐藤,花子,サトウ ハナコ,A,Aプラン,2026/10/1',
    ],
  ])('reads %s', async (headings, row) => {
    expect(await read(csv('c.csv', headings, row))).toMatchObject({
      errors: [],
      notices: [],
      rows: [HANAKO],
    });
  });

  it.each([
    ['契約者氏名,フリガナ', '佐藤 一郎,サトウ イチロウ', { contractor_kana: 'サトウ イチロウ' }],
    [
      '氏名（契約者）,電話番号（携帯）',
      '佐藤 一郎,090-0000-0001',
      { contractor_name: '佐藤 一郎', mobile: '09000000001' },
    ],
    ['住所,請求先氏名,住所', '札幌市1,森 弁,旭川市2', { address: '札幌市1', recipient_address: '旭川市2' }],
    ['ご住所2,ご住所1', '見本ビル1,札幌市1-1', { address: '札幌市1-1 見本ビル1' }],
    ['都道府県,住所', '北海道,北海道札幌市1', { address: '北海道札幌市1' }],
    ['終了日（予定を含む）,お支払い方法', '2026/10/9,振込', { end_on: '2026-10-09', payment_type: 4 }],
    [
      '生年月日（元号）,生年月日（年）,生年月日（月）,生年月日（日）',
      '昭和,15,3,5',
      { birthday: '1940-03-05' },
    ],
  ])('reads %s', async (headings, cells, values) => {
    expect(await withColumns(headings, cells)).toMatchObject({
      errors: [],
      rows: [{ ...HANAKO, ...values }],
    });
  });

  const GROUPED = [
    '契約番号,施設コード,利用者,,,契約者,,プラン,利用期間,',
    ',,姓,名,カナ,氏名,住所,,開始,終了',
    'K1,H1,佐藤,花子,サトウ ハナコ,佐藤 一郎,札幌市1,A,2026/10/1,2026/10/9',
  ];

  it('reads two rows, merged or not', async () => {
    const merged = await workbook({ a: ['10月分', ...GROUPED] }, ({ worksheets: [sheet] }) => {
      for (const range of ['A1:J1', 'A2:A3', 'C2:E2', 'F2:G2', 'I2:J2']) sheet.mergeCells(range);
    });
    for (const file of [merged, csv('c.csv', ...GROUPED)]) {
      expect(await read(file)).toMatchObject({
        errors: [],
        rows: [{ ...HANAKO, contractor_name: '佐藤 一郎', address: '札幌市1', end_on: '2026-10-09' }],
      });
    }
  });

  it("does not take an emergency contact's address for the contractor's", async () => {
    const { errors } = await read(csv('c.csv', ',,,,,,緊急連絡先', `${HEAD},住所`, `${ROW},札幌市1`));
    expect(errors).toMatchObject([{ column: '緊急連絡先 住所' }]);
  });

  it.each([
    '9999/12/31',
    '99991231',
    '2999-12-31',
    '2099/12/31',
    '0',
    '0000-00-00',
    '-',
    '―',
    '未定',
    '継続中',
    '入院中',
    'なし',
  ])('takes %s for no end', async (text) => {
    const { errors, rows } = await withColumns('終了日', text);
    expect([errors, rows[0].end_on]).toEqual([[], undefined]);
  });

  it('takes the price whose tax basis is the company’s', async () => {
    const file = csv(
      'p.csv',
      '施設コード,施設名,メニューコード,メニュー名,区分,料金種別,単価(税抜),単価(税込),税率,適用日',
      'H1,さくら,A,Aプラン,基本,日額,500,550,10%,2026/4/1',
    );
    expect(await read(file)).toMatchObject({ errors: [], rows: [{ unit_price: 550 }] });
    expect(await readWith({ basis: 'exclusive' }, file)).toMatchObject({
      errors: [],
      rows: [{ unit_price: 500 }],
    });
  });
});

describe('what is not understood', () => {
  it.each([
    ['退院予定日', '2026/10/10'],
    ['終了日（予定）', '2026/10/10'],
    ['転帰', '10/24'],
    ['値引', '-500'],
    ['身元引受人', '佐藤一郎'],
    ['その他', '佐藤 一郎'],
    ['利用者住所', '札幌市1'],
    ['おむつ', '○'],
    ['追加', 'D'],
    ['状況', '解約'],
    ['集金', '口座振替'],
  ])('stops at a column %s that holds %s', async (heading, value) => {
    const { errors, sheets } = await withColumns(heading, value);
    expect(errors).toMatchObject([{ row: 1, column: heading, message: has(value) }]);
    expect(sheets[0].columns.at(-1)).toEqual({ name: heading, field: null, state: 'asked' });
  });

  it('stops at a second end date, at values under no heading, and at one far down the sheet', async () => {
    expect((await withColumns('退院日,終了日', '2026/10/9,')).errors).toMatchObject([{ column: '退院日' }]);
    expect((await withColumns(',部屋', '一郎,301')).errors).toMatchObject([{ column: '7列目' }]);
    const long = csv('c.csv', `${HEAD},追記`, ...Array(300).fill(`${ROW},`), `${ROW},2026/10/9`);
    expect((await read(long)).errors).toMatchObject([{ column: '追記' }]);
  });

  it('skips harmless columns with a notice', async () => {
    const { errors, notices } = await withColumns(
      'No.,年齢,担当者,更新日,好み,退院予定日',
      '1,86,田中 実,2026/10/2,甘いもの,',
    );
    expect([errors, notices.map(({ column }) => column)]).toEqual([
      [],
      ['No.', '年齢', '担当者', '更新日', '好み', '退院予定日'],
    ]);
  });

  it('skips subtotals, notes and repeated titles, and never a row that someone began', async () => {
    const { errors, rows } = await read(
      csv(
        'p.csv',
        '入金一覧',
        PAYMENT,
        '必須,必須,必須,必須',
        'P1,K1,2026/1/1,100',
        '1月計,,,100',
        '入金一覧',
        PAYMENT,
        '計1,K2,2026/2/1,200',
        'P3,K2,2026/2/1,50',
        ',,,250',
        ',さくら病院 小計,2件,250',
        ',,,350',
        '合計（3件）,,,350',
        '※振込手数料を除く',
        '作成日：,2026/3/1',
        'P4,,,',
        ',,,999',
      ),
    );
    expect(rows.map(({ amount }) => amount)).toEqual([100, 200, 50]);
    expect([...new Set(errors.map(({ row }) => row))]).toEqual([16, 17]);
  });

  it.each([
    ['hidden_rows', (sheet) => (sheet.getRow(3).hidden = true)],
    ['struck_rows', (sheet) => (sheet.getCell('B3').font = { strike: true })],
    [
      'struck_rows',
      (sheet) =>
        (sheet.getCell('A3').value = { richText: [{ text: 'P' }, { text: '2', font: { strike: true } }] }),
    ],
  ])('asks about %s', async (mark, edit) => {
    const lines = [PAYMENT, 'P1,K1,2026/1/1,100', 'P2,K1,2026/1/1,200'];
    const file = await workbook({ a: lines }, ({ worksheets }) => edit(worksheets[0]));
    expect(await read(file)).toMatchObject({
      errors: [{ row: 3 }],
      sheets: [{ asks: true, [mark]: { count: 1 } }],
    });
    for (const [choice, count] of [
      ['read', 2],
      ['skip', 1],
    ]) {
      const { errors, rows } = await readWith({ answers: [{ [mark]: choice }] }, file);
      expect([errors, rows.length]).toEqual([[], count]);
    }
  });

  it('skips look-up sheets, and asks about any other', async () => {
    const book = await workbook(
      {
        表紙: ['入院セット台帳', '作成日,2026/10/1'],
        契約: [HEAD, ROW],
        施設: ['施設コード,施設名', 'H1,さくら'],
        選択肢: ['病棟,支払方法', '東,振込'],
        退院: ['K1,2026/10/9'],
        宛先: ['契約番号,送り先', 'K1,森'],
        旧: [HEAD, ROW],
      },
      (each) => (each.getWorksheet('旧').state = 'hidden'),
    );
    const { errors, notices } = await read(book);
    const sheetsIn = (findings) => [...new Set(findings.map(({ file }) => /［(.*)］/.exec(file)[1]))];
    expect([sheetsIn(errors), sheetsIn(notices)]).toEqual([
      ['退院', '宛先', '旧'],
      ['表紙', '施設', '選択肢'],
    ]);
    const answers = ['退院', '宛先', '旧'].map((sheet) => ({ sheet, kind: 'skip' }));
    expect(await readWith({ answers }, book)).toMatchObject({ errors: [], rows: [HANAKO] });
  });
});

describe('a saved mapping', () => {
  const server = useTestServer();
  let office;
  beforeEach(async () => {
    server.setClock('2026-12-30');
    office = await importingCompany(server);
    await office.load(exampleFiles('spreadsheets/base')[1]);
  });

  const OWN = '台帳,枝番,氏名,カナ,プラン,いつから,いつまで,立替';
  const own = (number) =>
    csv('台帳.csv', OWN, `${number},1,森 一,モリ ハジメ,Aプラン,2026/10/1,2026/10/2,300`);
  const columns = { 台帳: '契約番号', 枝番: '契約番号', いつから: '開始日', いつまで: '終了日', 立替: null };

  it('joins, fixes and ignores columns, and is found again in any order', async () => {
    const answers = [{ columns, values: { 施設コード: 'H001', 支払方法: '現金' } }];
    await office.admin.call(importFiles, { files: [own('A')], answers, dry_run: true });
    expect(await office.admin.data(listMappings)).toEqual([]);
    await office.answer(answers, own('A'));

    const turned = csv(
      '翌月.csv',
      ...own('B')
        .bytes.toString()
        .split('\n')
        .map((line) => line.split(',').slice(2).concat(line.split(',', 2))),
    );
    // Another facility's sheet has the same headings.
    expect(await office.errorsOf(turned)).toEqual([[1, '施設コード', has('H001')]]);
    await office.answer([{ values: { 施設コード: 'H001' } }], turned);
    expect(await office.close('2026-10')).toMatchObject({
      'A-1': { total: 1_100, payment_type: 5 },
      'B-1': { total: 1_100, payment_type: 5 },
    });

    expect((await (await importingCompany(server)).check(own('C'))).sheets[0].saved).toBe(false);
    const [{ id, summary }] = await office.admin.data(listMappings);
    expect(summary).toContain('立替 → 読み込まない');
    await office.admin.call(forgetMapping, { id });
    expect((await office.check(own('C'))).sheets[0]).toMatchObject({ saved: false, asks: true });
  });

  it("does not remember last year's skipped sheet against this year's", async () => {
    const row = ROW.replace('H1', 'H001');
    const book = await workbook({ 今年: [HEAD, row], 昨年: [HEAD, row.replace('K1', 'K0')] });
    await office.answer([{ sheet: '昨年', kind: 'skip' }], book);
    expect((await office.check(csv('c.csv', HEAD, row.replace('K1', 'K2')))).files).toMatchObject([
      { added: 1 },
    ]);

    const values = { 施設コード: 'H001' };
    const lines = (number) => own(number).bytes.toString().split('\n');
    const answers = [
      { sheet: '今年', kind: 'contracts', columns, values },
      { sheet: '昨年', kind: 'skip' },
    ];
    await office.answer(answers, await workbook({ 今年: lines('A'), 昨年: lines('B') }));
    expect((await office.check(own('C'))).sheets).toMatchObject([{ kind: 'contracts', saved: true }]);
  });

  it('does not remember a column as harmless', async () => {
    const file = (value) =>
      csv('c.csv', `${HEAD},いつまで,追記`, `${ROW.replace('H1', 'H001')},2026/10/2,${value}`);
    await office.answer([{ columns: { いつまで: '終了日' } }], file(''));
    expect(await office.errorsOf(file('2026/10/5'))).toEqual([[1, '追記', has('日付')]]);
  });

  it("reads an unknown bank's statement for a clerk, who can map nothing else", async () => {
    await office.load(exampleFiles('spreadsheets/base')[0]);
    await office.close('2026-10');
    const clerk = await office.company.signIn(Role.CompanyGu);
    const statement = (line) => [csv('s.csv', 'When,Who,In,Out', line, '2026/12/30,ﾃｽｳﾘﾖｳ,,440')];
    const files = statement('2026/12/30,ｻﾄｳ ﾊﾅｺ,5500,');
    const { sheets } = await clerk.data(importPaymentFiles, {
      files,
      dry_run: true,
      answers: [{ kind: 'payments' }],
    });
    expect(sheets).toMatchObject([{ kind: null, asks: true, heading_row: 1 }]);

    const answers = [
      { kind: 'statement', columns: { When: '取引日', Who: '振込依頼人名', In: '入金額', Out: '出金額' } },
    ];
    const paidBy = async (input) => (await clerk.data(importPaymentFiles, input)).effect.months;
    expect(await paidBy({ files, answers })).toMatchObject([{ month: '2026-12', paid: 5_500 }]);
    expect(await paidBy({ files: statement('2026/12/30,ｺﾞﾄｳ ｷﾖｳｺ,11000,') })).toMatchObject([
      { paid: 11_000 },
    ]);
    expect(await office.rows('open_items')).toMatchObject([{ remaining: 2_200 }]);
  });
});
