import type { Total, Totals } from '@shared/api/stays/distributions';
import { formatLongDate, formatNumber } from '@shared/japanese/format';
import { gap, paragraph, row, stack, type Block, type Cell } from '@server/adapters/pdf/blocks';
import { INK, type Sheet } from '@server/adapters/pdf/sheet';
import { drawPages, QUIET } from '../draw-pages';

const COLUMNS: readonly (Omit<Cell, 'text'> & { label: string; of: (total: Total) => string })[] = [
  { label: '品物', width: 72, of: (total) => total.menu_name },
  { label: '規格', width: 28, of: (total) => total.spec_name ?? '' },
  { label: '予定', width: 19, align: 'right', of: (total) => formatNumber(total.planned) },
  { label: '配布済み', width: 20, align: 'right', of: (total) => formatNumber(total.handed) },
  { label: '未配布', width: 20, align: 'right', bold: true, of: (total) => formatNumber(total.remaining) },
  { label: '確認', width: 15, align: 'center', of: () => '□' },
];

/** The whole to take from the shelves, then each ward's share. */
export function drawPickingList(sheet: Sheet, { customer, from, to, today, by_ward, overall }: Totals): void {
  const period = from === to ? formatLongDate(from) : `${formatLongDate(from)}〜${formatLongDate(to)}`;
  const blocks = [
    paragraph(sheet, 'ピッキングリスト', { size: 20, bold: true }),
    paragraph(sheet, `${customer.name}　${period}`, { size: 12, bold: true }),
    paragraph(
      sheet,
      `${formatLongDate(today)}作成・予定は契約の日額メニューの数量（外泊・他院入院の日を除く）`,
      QUIET,
    ),
    ...(by_ward.length === 0 ? [gap(6), paragraph(sheet, 'この期間の予定と配布はありません。')] : []),
    ...(by_ward.length > 1 ? tableOf(sheet, '合計', overall) : []),
    ...by_ward.flatMap(({ ward_name, totals }) => tableOf(sheet, ward_name, totals)),
  ];
  drawPages(sheet, blocks, `ピッキングリスト　${customer.name}　${period}`);
}

function tableOf(sheet: Sheet, title: string, totals: readonly Total[]): Block[] {
  const labels = COLUMNS.map(({ label, width, align }) => ({ text: label, width, align, size: 9 }));
  const heading = stack([
    gap(5),
    paragraph(sheet, title, { size: 12, bold: true }),
    gap(1),
    row(sheet, labels, { fill: INK.tint }),
  ]);
  return [
    { ...heading, keepWithNext: true },
    ...totals.map((total) => ({
      ...row(
        sheet,
        COLUMNS.map((column) => ({ ...column, text: column.of(total) })),
      ),
      headings: [heading],
    })),
  ];
}
