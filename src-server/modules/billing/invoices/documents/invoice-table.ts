import type { InvoiceLine } from '@shared/api/billing/invoice-parts';
import { groupBy, sum } from '@shared/kit/collections';
import { TaxBasis } from '@shared/enums/billing';
import {
  dayCountOf,
  explainLine,
  itemOf,
  rateOf,
  REDUCED_RATE_NOTE,
  taxGroups,
  whenOf,
} from '@shared/wording/invoices';
import { formatMonth, formatNumber, formatYen } from '@shared/japanese/format';
import { beside, gap, PAGE, paragraph, row, stack, type Block, type Cell } from '@server/adapters/pdf/blocks';
import { glyphsMissingFrom, MISSING_MARK } from '@server/adapters/pdf/fonts';
import { isItemised, type InvoiceDocument } from './invoice-document';
import { INK, type Sheet, type Style } from '@server/adapters/pdf/sheet';
import { linkBlock } from '../../links/draw-link';

const COLUMNS: readonly Omit<Cell, 'text'>[] = [
  { width: 59 },
  { width: 37, unbroken: true },
  ...[12, 11, 18, 13, 24].map((width) => ({ width, align: 'right' as const, unbroken: true })),
];
const TOTALS_WIDTH = 100;

function cellsOf(texts: readonly string[], style: Style = {}): Cell[] {
  return COLUMNS.map((column, index) => ({ ...column, ...style, text: texts[index] ?? '' }));
}

export function lineTable(sheet: Sheet, invoice: InvoiceDocument): Block[] {
  const basis = TaxBasis.labelOf(invoice.tax_basis);
  const titles = ['品目', 'ご利用日', '日数', '数量', '単価', '税率', `金額（${basis}）`];
  const columns = row(sheet, cellsOf(titles, { size: 9.5, bold: true }), { fill: INK.tint, rule: INK.text });
  const marked = (line: InvoiceLine): InvoiceLine =>
    line.part === 'share' && invoice.payer_code === null
      ? { ...line, menu_name: `【施設負担】${line.menu_name}` }
      : line;
  const listed = isItemised(invoice) ? invoice.lines.filter(({ part }) => part !== 'fee').map(marked) : [];
  const users = [...groupBy(listed, ({ contract_id }) => contract_id).values()];
  const rest = invoice.lines
    .slice(listed.length)
    .map((line) => ({ ...lineRow(sheet, line), headings: [columns] }));
  return [
    { ...columns, keepWithNext: true },
    ...users.flatMap((lines) => userRows(sheet, lines, columns)),
    ...rest,
  ];
}

function lineRow(sheet: Sheet, line: InvoiceLine): Block {
  const { quantity, unit_price, adjustment } = line;
  const [rate, amount] = [rateOf(line), formatYen(line.amount)];
  const facts =
    adjustment === null
      ? [whenOf(line), dayCountOf(line), formatNumber(quantity ?? 0), formatYen(unit_price ?? 0)]
      : [`${formatMonth(line.month)}分の調整`, '', '', ''];
  const cells = cellsOf([itemOf(line), ...facts, rate, amount]);
  const sentences = explainLine(line);
  if (sentences.length === 0) return row(sheet, cells);
  const head = row(sheet, cells, { rule: null });
  const explanation = [
    { text: '', width: 4 },
    { text: sentences.join('\n'), width: PAGE.width - 4, size: 9.5 },
  ];
  return stack([head, row(sheet, explanation, { padding: 0.5 })]);
}

/** One user's part of an invoice that has several. */
function userRows(sheet: Sheet, lines: readonly [InvoiceLine, ...InvoiceLine[]], columns: Block): Block[] {
  const [{ user_name, contract_no, customer_name }] = lines;
  const where = customer_name ? `、${customer_name}` : '';
  const heading = (suffix: string): Block =>
    row(sheet, [
      { text: `${user_name} 様（契約番号 ${contract_no}${where}）${suffix}`, width: PAGE.width, bold: true },
    ]);
  const subtotal: Cell[] = [
    { text: '小計', width: PAGE.width - 30, align: 'right' },
    {
      text: formatYen(sum(lines, ({ amount }) => amount)),
      width: 30,
      align: 'right',
      bold: true,
      unbroken: true,
    },
  ];
  const headings = [columns, heading('続き')];
  return [
    { ...heading(''), keepWithNext: true, headings: [columns] },
    ...lines.map((line) => ({ ...lineRow(sheet, line), headings, keepWithNext: line === lines.at(-1) })),
    row(sheet, subtotal, { rule: INK.text }),
  ];
}

/** Each rate's total and tax, which a qualified invoice must state, with the table's footnotes beside them. */
export function taxTotals(sheet: Sheet, invoice: InvoiceDocument): Block {
  const { taxes, tax_basis, total, lines } = invoice;
  const cells = (texts: readonly [string, string, string], bold = false): Cell[] =>
    texts.map((text, index) => ({
      text,
      bold,
      unbroken: true,
      width: index === 0 ? 32 : 34,
      align: index === 0 ? 'left' : 'right',
    }));
  const taxTitle = tax_basis === TaxBasis.inclusive ? 'うち消費税' : '消費税';
  const table = stack([
    row(sheet, cells(['税率ごとの内訳', `対象額（${TaxBasis.labelOf(tax_basis)}）`, taxTitle]), {
      fill: INK.tint,
    }),
    ...taxGroups(taxes, lines).map((each) =>
      row(sheet, cells([each.label, formatYen(each.subtotal), each.rate === 0 ? '―' : formatYen(each.tax)])),
    ),
    row(sheet, cells(['合計（税込）', '', formatYen(total)], true), { rule: INK.text }),
  ]);

  const notes = [
    invoice.by_others > 0 &&
      `${formatMonth(invoice.month)}分のご利用料金のうち${formatYen(invoice.by_others)}（${TaxBasis.labelOf(tax_basis)}）は、ほかの方や施設のご負担のため、この請求書に含みません。`,
    lines.some(({ reduced_rate }) => reduced_rate) && REDUCED_RATE_NOTE,
    glyphsMissingFrom(sheet.fonts.regular, invoice).length > 0 &&
      `${MISSING_MARK}は、印字できない文字の代わりです。`,
  ].filter(Boolean);
  const offset = PAGE.width - TOTALS_WIDTH;
  // The space beside the totals is free, so the link seldom pushes a slip on to a second sheet.
  const aside = [
    ...(notes.length > 0 ? [paragraph(sheet, notes.join('\n'), { size: 9.5 }, offset - 4)] : []),
    ...(invoice.link ? [linkBlock(sheet, invoice.link, offset - 2)] : []),
  ];
  return stack([gap(3), beside([0, stack(aside)], [offset, table])]);
}
