import { TableCell, TableFooter, TableRow } from '@mui/material';
import type { ReactElement } from 'react';
import type { Calendar } from '@shared/api/billing/charges';
import type { ChargeLine } from '@shared/api/masters/tariffs';
import { PriceType, TaxBasis } from '@shared/enums/billing';
import { formatShortRange, formatYen } from '@shared/japanese/format';
import { DataTable, type Column } from '../../ui/data-table';

const COLUMNS: Column<ChargeLine>[] = [
  { label: 'メニュー', cell: (line) => `${line.menu_name}${line.reduced_rate ? ' ※' : ''}` },
  {
    label: '期間',
    cell: ({ price_type, from_on, to_on }) =>
      price_type === PriceType.monthly
        ? `${Number(from_on.slice(5, 7))}月分`
        : formatShortRange(from_on, to_on),
    nowrap: true,
  },
  {
    label: '日数',
    cell: (line) =>
      line.price_type === PriceType.daily ? `${line.days}日` : PriceType.labelOf(line.price_type),
    align: 'right',
    nowrap: true,
  },
  { label: '数量', cell: (line) => line.quantity, align: 'right' },
  { label: '単価', cell: (line) => formatYen(line.unit_price), align: 'right', nowrap: true },
  { label: '金額', cell: (line) => formatYen(line.amount), align: 'right', nowrap: true },
];

/** A month's charges as its invoice will list them. */
export function MonthLines({
  calendar: { lines, taxes, total, tax_basis },
}: {
  calendar: Pick<Calendar, 'lines' | 'taxes' | 'total' | 'tax_basis'>;
}): ReactElement {
  const taxWord = tax_basis === TaxBasis.inclusive ? 'うち消費税' : '消費税';
  const reduced = lines.some(({ reduced_rate }) => reduced_rate);
  const taxNotes = taxes.map(({ rate, subtotal, tax }) =>
    rate === 0
      ? `非課税 ${formatYen(subtotal)}`
      : `${rate}%対象 ${formatYen(subtotal)}（${taxWord} ${formatYen(tax)}）`,
  );
  return (
    <DataTable
      label="この月の明細"
      rows={lines}
      columns={COLUMNS}
      empty="この月の利用はありません。"
      footer={
        <TableFooter>
          <TableRow sx={{ '& td': { border: 0 } }}>
            <TableCell colSpan={3}>{[...taxNotes, ...(reduced ? ['※は軽減税率'] : [])].join('　')}</TableCell>
            <TableCell
              colSpan={3}
              align="right"
              sx={{ typography: 'body2', fontWeight: 700, color: 'text.primary', whiteSpace: 'nowrap' }}
            >
              合計（税込）　{formatYen(total)}
            </TableCell>
          </TableRow>
        </TableFooter>
      }
    />
  );
}
