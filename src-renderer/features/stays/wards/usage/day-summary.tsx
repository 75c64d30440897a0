import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import type { Usage, UsageRow } from '@shared/api/stays/usage';
import { TaxBasis } from '@shared/enums/billing';
import { ExclusionReason } from '@shared/enums/contracts';
import type { IsoDate } from '@shared/japanese/calendar';
import { formatDayWithWeekday, formatYen } from '@shared/japanese/format';
import { usageDays } from '@shared/rules/usage-days';
import { Hint } from '../sheet/parts';

/** Why a cell costs what it does. */
export function DaySummary({
  usage,
  row,
  date,
}: {
  usage: Usage;
  row: UsageRow;
  date: IsoDate;
}): ReactElement | null {
  const day = usageDays(row, usage.month, null).find((each) => each.date === date);
  if (!day) return null;
  const charges = day.lines.map(
    ({ menu_name, unit_price, quantity }) =>
      `${menu_name} ${formatYen(unit_price)}${quantity === 1 ? '' : ` ×${quantity}`}`,
  );
  const waived =
    day.exclusion === null ? [] : [`${ExclusionReason.labelOf(day.exclusion)}のため日額は請求しません`];
  return (
    <Box sx={{ px: 1.5, py: 1, borderRadius: 1, bgcolor: 'background.default' }}>
      <Typography sx={{ fontWeight: 700 }}>
        {formatDayWithWeekday(date)}
        {day.in_stay
          ? `${formatYen(day.amount)}（${TaxBasis.labelOf(usage.tax_basis)}）`
          : '利用期間の外です'}
      </Typography>
      <Hint>{[...waived, ...charges].join('、')}</Hint>
    </Box>
  );
}
