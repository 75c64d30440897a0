import { Alert, Stack, Table, TableBody, TableCell, TableHead, TableRow, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { StatusChip } from '@renderer/ui/status-chip';
import type { PriceEffect } from '@shared/api/masters/prices';
import { sum } from '@shared/kit/collections';
import { TaxBasis } from '@shared/enums/billing';
import { formatMonth, formatNumber, formatYenChange } from '@shared/japanese/format';

export function PriceEffectView({ effect, basis }: { effect: PriceEffect; basis: TaxBasis }): ReactElement {
  const { contracts, months } = effect;
  if (contracts === 0) return <>請求額が変わる契約は、今のところありません。</>;
  const closed = months.filter((month) => month.closed);
  return (
    <Stack spacing={1.5}>
      <span>
        <strong>契約{formatNumber(contracts)}件</strong>の請求額が変わります。
        {closed.length === 0 && '締め済みの月は変わりません。'}
      </span>
      {closed.length > 0 && (
        <Alert severity="warning">
          締め済みの{closed.length}か月分の差額 {formatYenChange(sum(closed, ({ difference }) => difference))}{' '}
          は、次の締めで調整として請求書に載ります。発行済みの請求書は変わりません。
        </Alert>
      )}
      <Table aria-label="月ごとの差額" sx={{ whiteSpace: 'nowrap' }}>
        <TableHead>
          <TableRow>
            <TableCell>利用月</TableCell>
            <TableCell align="right">契約</TableCell>
            <TableCell align="right">差額（{TaxBasis.labelOf(basis)}）</TableCell>
          </TableRow>
        </TableHead>
        <TableBody>
          {months.map((row) => (
            <TableRow key={row.month}>
              <TableCell>
                {formatMonth(row.month)} {row.closed && <StatusChip label="締め済み" tone="warning" />}
              </TableCell>
              <TableCell align="right">{formatNumber(row.contracts)}件</TableCell>
              <TableCell align="right">{formatYenChange(row.difference)}</TableCell>
            </TableRow>
          ))}
        </TableBody>
      </Table>
      <Typography variant="caption" color="textSecondary">
        終了日のない契約は、月末まで利用が続くものとして計算しています。
      </Typography>
    </Stack>
  );
}
