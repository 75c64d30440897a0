// The files in e2e/examples/spreadsheets, each of a kind that operators really keep.
import { beforeEach, describe, expect, it } from 'vitest';
import { exampleFiles } from '../../testing/examples';
import { importingCompany } from '../../testing/importing';
import { useTestServer } from '../../testing/test-server';

const server = useTestServer();
const has = (text) => expect.stringContaining(text);
const filesOf = (name) => exampleFiles(`spreadsheets/${name}`);
const [baseContracts, basePrices] = filesOf('base');
let office;

beforeEach(async () => {
  server.setClock('2026-12-30');
  office = await importingCompany(server);
});

async function totals() {
  const invoices = Object.entries(await office.close('2026-10'));
  return Object.fromEntries(invoices.map(([number, { total }]) => [number, total]));
}

describe('contracts', () => {
  const BOTH = { K001: 5_500, K002: 11_000 };
  beforeEach(() => office.load(basePrices));

  it.each([
    ...['end-date-taiinbi', 'end-date-riyou', 'renamed-columns', 'name-in-two-columns'],
    ...['two-heading-rows-merged', 'footnote-row', 'total-row-with-count', 'workbook-lookup-sheet'],
    ...['date-cell-with-time', 'name-under-merged-heading'],
  ])('%s', async (name) => {
    await office.load(...filesOf(name));
    expect(await office.close('2026-10')).toMatchObject({
      K001: { total: 5_500, recipient_name: '佐藤 花子' },
      K002: { total: 11_000, recipient_name: '後藤 京子' },
    });
  });

  it.each([
    [
      'contractor-heading',
      { K001: { total: 5_500, recipient_name: '佐藤 一郎' }, K002: { recipient_name: '後藤 京子' } },
    ],
    ['address-in-parts', { K001: { recipient_address: '北海道札幌市中央区北一条西1-1 見本ビル101' } }],
    ['open-end-9999', { K001: { total: 5_500 }, K002: { total: 14_850 } }],
  ])('%s', async (name, invoices) => {
    await office.load(...filesOf(name));
    expect(await office.close('2026-10')).toMatchObject(invoices);
  });

  it('contractor-doujou', async () => {
    expect(await office.errorsOf(...filesOf('contractor-doujou'))).toEqual([
      [3, '契約者氏名', has('同上')],
      [3, '住所', has('同上')],
    ]);
  });

  it('sheet-without-headings', async () => {
    const files = filesOf('sheet-without-headings');
    const file = 'contracts.xlsx［2頁］';
    expect((await office.check(...files)).errors).toMatchObject([{ file, message: has('見出し') }]);
    await office.answer([{ file, kind: 'contracts' }], ...files);
    expect(await totals()).toEqual(BOTH);
  });

  it('hospital-list', async () => {
    const files = filesOf('hospital-list');
    expect(await office.errorsOf(...files)).toEqual([[1, '契約番号', has('必要な列')]]);
    await office.answer([{ columns: { 患者ID: '契約番号' } }], ...files);
    expect(await totals()).toEqual(BOTH);
  });

  it.each([
    ['in order', 1],
    ['the other way round', -1],
  ])('zeros-contract-no, %s', async (_, order) => {
    const files = filesOf('zeros-contract-no');
    for (const file of order > 0 ? files : files.reverse()) await office.load(file);
    expect(Object.values(await totals())).toEqual([5_500]);
  });
});

it('price-heading-zeikomi', async () => {
  await office.load(...filesOf('price-heading-zeikomi'), baseContracts);
  expect(await totals()).toMatchObject({ K001: 5_500 });
  const net = await importingCompany(server, { tax_basis: 'exclusive' });
  expect(await net.errorsOf(...filesOf('price-heading-zeikomi'))).toEqual([[1, '単価（税込）', has('税抜')]]);
});

describe('payments', () => {
  beforeEach(async () => {
    await office.load(basePrices, baseContracts);
    await office.close('2026-10');
  });
  const paid = async () =>
    (await office.rows('ledger_entries')).flatMap(({ kind, amount }) => (kind === 'payment' ? -amount : []));

  it('bare-sum-row', async () => {
    await office.load(...filesOf('bare-sum-row'));
    expect(await paid()).toEqual([5_500, 11_000]);
  });

  it('zeros-payment-no', async () => {
    for (const file of filesOf('zeros-payment-no')) await office.load(file);
    expect(await paid()).toEqual([5_500, 11_000]);
  });

  it('xlsx-hidden-row', async () => {
    const files = filesOf('xlsx-hidden-row');
    expect(await office.errorsOf(...files)).toEqual([[3, null, has('非表示')]]);
    await office.answer([{ hidden_rows: 'skip' }], ...files);
    expect(await paid()).toEqual([5_500]);
    await office.answer([{ hidden_rows: 'read' }], ...files);
    expect(await paid()).toEqual([5_500, 11_000]);
  });
});
