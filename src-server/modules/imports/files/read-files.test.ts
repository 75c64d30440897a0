import { randomBytes } from 'node:crypto';
import ExcelJS from 'exceljs';
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { closeMonth } from '@shared/api/billing/closing';
import { importFiles } from '@shared/api/imports/imports';
import { formatWareki } from '@shared/japanese/dates';
import { hasServer } from '../../../testing/databases';
import { exampleFiles, expected, totalsOf } from '../../../testing/examples';
import { csv, importingCompany, workbook } from '../../../testing/importing';
import { read } from '../../../testing/read-sheets';
import { useTestServer } from '../../../testing/test-server';

const server = useTestServer();
const isDate = (cell) => /^\d{4}-\d\d-\d\d$/.test(cell);
const isNumber = (cell) => /^\d+$/.test(cell);
const tableOf = ({ bytes }) =>
  bytes
    .toString()
    .trim()
    .split('\n')
    .map((line) => line.split(','));
const wide = (text) =>
  text.replace(/[!-~]/g, (character) => String.fromCharCode(character.charCodeAt(0) + 0xfee0));

function textFiles({
  cell = (text) => text,
  table = (rows) => rows,
  delimiter = ',',
  end = '\r\n',
  encoding = 'utf8',
  addBOM = false,
}) {
  return (files) =>
    files.map((file) => {
      const text = table(tableOf(file).map((row) => row.map((each) => cell(each)))).map(
        (row) => row.join(delimiter) + end,
      );
      return { name: file.name, bytes: iconv.encode(text.join(''), encoding, { addBOM }) };
    });
}

function asExcelHolds(cell) {
  if (isDate(cell)) return new Date(`${cell}T00:00:00Z`);
  if (cell === '550') return { formula: '500*1.1', result: 500 * 1.1 };
  if (isNumber(cell)) return Number(cell);
  return cell.includes(' ')
    ? { richText: cell.split(/(?= )/).map((text) => ({ text, font: { bold: true } })) }
    : cell || null;
}

async function workbookOf(files, { date1904 = false } = {}) {
  const book = new ExcelJS.Workbook();
  book.properties.date1904 = date1904;
  book.addWorksheet('説明').addRow(['各シートに入力してください']);
  for (const file of files) {
    book
      .addWorksheet(file.name)
      .addRows([['取込用'], [], ...tableOf(file).map((row) => [null, ...row.map(asExcelHolds)])]);
  }
  return [{ name: 'book.xlsx', bytes: Buffer.from(await book.xlsx.writeBuffer()) }];
}

function edited({ name, bytes }, part, edit) {
  const parts = unzipSync(bytes);
  return {
    name,
    bytes: zipSync({ ...parts, [part]: Buffer.from(edit(Buffer.from(parts[part]).toString())) }),
  };
}

const FORMS = {
  'CP932 with the zeros dropped': textFiles({
    encoding: 'cp932',
    cell: (cell) => (isDate(cell) ? cell.replace(/-0?/g, '/') : isNumber(cell) ? String(Number(cell)) : cell),
  }),
  'UTF-8 with a BOM, all quoted': textFiles({ addBOM: true, cell: (cell) => `"${cell}"` }),
  'UTF-16 with tabs': textFiles({ encoding: 'utf16le', addBOM: true, delimiter: '\t' }),
  'semicolons, spaces and old line ends': textFiles({
    delimiter: ';',
    end: '\r',
    cell: (cell) => `　${cell} `,
  }),
  'a title, empty rows and other orders': textFiles({
    table: ([head, ...rows]) => [
      ['10月分', ''],
      [],
      ...[head, [' ', ''], ...rows.reverse()].map((row) => row.toReversed()),
      ['', ''],
    ],
  }),
  'full-width with 和暦': textFiles({ cell: (cell) => wide(isDate(cell) ? formatWareki(cell) : cell) }),
  'one workbook': workbookOf,
  'a workbook that counts from 1904': (files) => workbookOf(files, { date1904: true }),
};

it.each(Object.keys(FORMS))('gives the same invoices from %s', async (form) => {
  server.setClock('2026-12-10');
  const office = await importingCompany(server);
  for (const [folder, month] of [
    ['october', '2026-10'],
    ['november', '2026-11'],
  ]) {
    await office.load(...(await FORMS[form](exampleFiles(folder))));
    await office.admin.call(closeMonth, { month });
    const invoices = (await office.rows('invoices')).filter((invoice) => invoice.month === month);
    expect(totalsOf(invoices)).toMatchObject(expected[month]);
    expect(invoices).toHaveLength(Object.keys(expected[month]).length);
  }
  expect(await office.rows('people')).toContainEqual(
    expect.objectContaining({
      name: '髙橋 茂',
      birthday: '1962-08-15',
      postal_code: '0600001',
      phone: '09000000102',
    }),
  );
});

const PAYMENT = '入金番号,契約番号,入金日,入金額';
const onePayment = async () => (await workbookOf([csv('p', PAYMENT, 'P1,K1,2026-10-05,550')]))[0];

describe('cells', () => {
  it('numbers rows as a spreadsheet does, whatever breaks a cell holds', async () => {
    const { errors } = await read(
      csv(
        'e.csv',
        '題',
        '',
        '契約番号,除外開始日,除外終了日,理由',
        'K1,2026/1/1,2026/1/1,"一行目\n二行目"',
        'K1,,2026/1/1,',
      ),
    );
    expect(errors).toMatchObject([{ file: 'e.csv', row: 5, column: '除外開始日' }]);
  });

  it('passes over a row of totals, with a notice', async () => {
    const report = await read(csv('p.csv', PAYMENT, 'P1,K1,2026/1/1,100', '合　計,,,100'));
    expect(report).toMatchObject({ rows: [{ amount: 100 }], errors: [], notices: [{ row: 3 }] });
  });

  it('takes off the guards that keep a cell text, and no other apostrophe', async () => {
    const { rows } = await read(csv('p.csv', PAYMENT, `'=P1,="007",2026/1/1,1`, `'P2,'007,2026/1/1,1`));
    expect(rows).toMatchObject([
      { payment_no: '=P1', contract_no: '007' },
      { payment_no: "'P2", contract_no: '007' },
    ]);
  });

  it("reads Japanese Excel's own date formats, and leaves its furigana out", async () => {
    const dated = edited(await onePayment(), 'xl/styles.xml', (xml) =>
      xml.replace('numFmtId="14"', 'numFmtId="58"'),
    );
    const file = edited(dated, 'xl/sharedStrings.xml', (xml) =>
      xml.replace('入金日</t>', '$&<rPh sb="0" eb="3"><t>ニュウキンビ</t></rPh>'),
    );
    expect((await read(file)).rows).toMatchObject([{ line: 4, paid_on: '2026-10-05', amount: 550 }]);
  });

  it('reads a merged cell on each of its rows, unless it is an amount', async () => {
    const book = new ExcelJS.Workbook();
    const sheet = book.addWorksheet('契約');
    const head = '契約番号,施設コード,利用者氏名,利用者カナ,メニューコード,開始日,終了日,部屋';
    const rows = ['A', 'B', 'C', 'D'].map(
      (menu) => `K1,H1,森\u00a0シス\u3099,モリ シズ,${menu},2026/1/1,,３０５`,
    );
    sheet.addRows([head, ...rows].map((row) => row.split(',').map((cell) => cell || null)));
    sheet.getCell('G2').value = '2026/1/31';
    for (const range of ['G2:G3', 'F4:F5']) sheet.mergeCells(range);

    const report = await read({ name: 'c.xlsx', bytes: Buffer.from(await book.xlsx.writeBuffer()) });
    expect(report.rows.map(({ start_on, end_on }) => [start_on, end_on])).toEqual([
      ['2026-01-01', '2026-01-31'],
      ['2026-01-01', '2026-01-31'],
      ['2026-01-01', undefined],
      ['2026-01-01', undefined],
    ]);
    const paid = await workbook({ p: [PAYMENT, 'P1,K1,2026/1/1,100', 'P2,K2,2026/1/1,'] }, (each) =>
      each.worksheets[0].mergeCells('D2:D3'),
    );
    expect((await read(paid)).errors).toMatchObject([
      { row: 3, column: '入金額', message: expect.stringContaining('結合') },
    ]);
    expect(Object.values(report.rows[0])).toEqual(expect.arrayContaining(['森 シズ', '305']));
  });

  it('refuses a formula that was never calculated', async () => {
    const file = edited(await onePayment(), 'xl/worksheets/sheet2.xml', (xml) =>
      xml.replace(/(<\/f>)<v>.*?<\/v>/, '$1'),
    );
    expect((await read(file)).errors).toMatchObject([
      { row: 4, column: '入金額', message: expect.stringContaining('数式') },
    ]);
  });
});

describe('files', () => {
  it.each([
    ['', null, '空です'],
    ['名前,値\na,1', null, '見出し'],
    ['入金番号,契約番号,入金日\nP1,K1,2026/1/1', 1, '必要な列'],
    [`${PAYMENT},入金額\nP1,K1,2026/1/1,1,2`, 1, '2つ'],
    [`${PAYMENT}\nP1,K1,2026/1/1,1\n"P2,K1,2026/1/1,1\nP3`, 3, '引用符'],
    [`${PAYMENT}\n1.23457E+11,K1,2026/1/1,1`, 2, '指数'],
    [`${PAYMENT}\nP1,K1,46300,1`, 2, '数値になって'],
    ['PK\x03\x04 cut short', null, 'ブック'],
  ])('refuses %j', async (text, row, cause) => {
    expect((await read(csv('f.csv', text))).errors).toMatchObject([
      { file: 'f.csv', row, message: expect.stringContaining(cause) },
    ]);
  });

  it('refuses too many rows before reading any', async () => {
    const { errors, rows } = await read(csv('f.csv', `${PAYMENT}\n${'P,K,2026/1/1,1\n'.repeat(1_000_001)}`));
    expect([errors[0].message, rows.length]).toEqual([expect.stringContaining('1,000,000行'), 0]);
  });

  it('refuses a workbook that has lost one of its sheets', async () => {
    const [{ bytes }] = await workbookOf(exampleFiles('october'));
    const parts = unzipSync(bytes, { filter: ({ name }) => name !== 'xl/worksheets/sheet3.xml' });
    expect((await read({ name: 'f.xlsx', bytes: zipSync(parts) })).errors).toMatchObject([
      { message: expect.stringContaining('ブック') },
    ]);
  });

  it('refuses a workbook by the size that it would unpack to', async () => {
    const bytes = Buffer.from(zipSync({ 'xl/worksheets/sheet1.xml': randomBytes(400_000) }));
    bytes.writeUInt32LE(300 * 1024 * 1024, bytes.indexOf('PK\x01\x02') + 24);
    expect((await read({ name: 'f.xlsx', bytes })).errors[0].message).toContain('展開後');
  });
});

describe('damaged files', () => {
  const october = exampleFiles('october');
  const splices = (inserted) =>
    fc.array(fc.tuple(fc.nat(100_000), fc.nat(12), inserted), { minLength: 1, maxLength: 4 });
  const damaged = (bytes, edits) =>
    edits.reduce((soFar, [place, cut, added]) => {
      const at = place % (soFar.length + 1);
      return Buffer.concat([soFar.subarray(0, at), Buffer.from(added), soFar.subarray(at + cut)]);
    }, Buffer.from(bytes));
  const marks = fc.constantFrom('"', ',', '\n', '\0', '<', '>', '-', '9', '99999999999', '\t', '');

  it('never crash the reader', async () => {
    const [book] = await workbookOf(october);
    const parts = unzipSync(book.bytes);
    const names = Object.keys(parts).filter((name) => /^xl\/(?!theme).*\.(xml|rels)$/.test(name));
    const samples = [...october, book, ...FORMS['UTF-16 with tabs'](october)];
    const edits = splices(fc.oneof(marks, fc.uint8Array({ maxLength: 6 })));
    const files = fc.oneof(
      fc.tuple(fc.constantFrom(...samples), edits).map(([{ bytes }, each]) => damaged(bytes, each)),
      fc
        .tuple(fc.constantFrom(...names), edits)
        .map(([name, each]) => zipSync({ ...parts, [name]: damaged(parts[name], each) }, { level: 0 })),
    );
    const accountedFor = fc.asyncProperty(files, async (bytes) => {
      const report = await read({ name: 'f', bytes });
      expect(report.files.length + report.error_count).toBeGreaterThan(0);
    });
    await fc.assert(accountedFor, { seed: 7, numRuns: 600 });
  });

  it('are imported or refused, never failed by the database', async () => {
    const { admin, load } = await importingCompany(server);
    await load(...october);
    const cells = october.flatMap((file) => tableOf(file).slice(1).flat());
    const swaps = fc.array(fc.tuple(fc.nat(999), fc.nat(999), fc.nat(999)), { minLength: 1, maxLength: 3 });
    const answered = fc.asyncProperty(
      fc.constantFrom(...october),
      swaps,
      fc.option(fc.constantFrom(...cells)),
      async (file, each, stray) => {
        const [head, ...rows] = tableOf(file);
        for (const [to, from, column] of each) {
          rows[to % rows.length][column % head.length] =
            stray ?? rows[from % rows.length][column % head.length];
        }
        const { status } = await admin.send(importFiles, { files: [csv(file.name, head, ...rows)] });
        expect([200, 422]).toContain(status);
      },
    );
    await fc.assert(answered, { seed: 7, numRuns: hasServer ? 150 : 40 });
  });
});
