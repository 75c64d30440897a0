import { Box, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import type { CalendarDay } from '@shared/api/billing/charges';
import { PriceType } from '@shared/enums/billing';
import { ExclusionReason } from '@shared/enums/contracts';
import { formatYen } from '@shared/japanese/format';

const ROW = { display: 'flex', justifyContent: 'space-between', gap: 2, typography: 'body2' } as const;

function Charge({
  charge,
  waived,
}: {
  charge: CalendarDay['charges'][number];
  waived?: boolean;
}): ReactElement {
  const { menu_name, price_type, unit_price, quantity, reduced_rate, amount } = charge;
  const how = `${PriceType.labelOf(price_type)} ${formatYen(unit_price)}${quantity === 1 ? '' : ` × ${quantity}`}`;
  return (
    <Box sx={{ ...ROW, color: waived ? 'text.secondary' : undefined }}>
      <div>
        {menu_name}
        <Typography variant="caption" component="p" color="textSecondary">
          {[how, reduced_rate && '軽減税率', price_type === PriceType.monthly && '月の最初の利用日に1回']
            .filter(Boolean)
            .join('・')}
        </Typography>
      </div>
      <Box component={waived ? 's' : 'span'} sx={{ whiteSpace: 'nowrap' }}>
        {formatYen(amount)}
      </Box>
    </Box>
  );
}

/** The rule that most often surprises people about this day. */
function reasonFor({ exclusion, events }: CalendarDay): string | null {
  if (exclusion)
    return `${ExclusionReason.labelOf(exclusion.reason)}のため、この日の日額は請求しません。${exclusion.note ?? ''}`;
  if (events.includes('外泊出発') || events.includes('戻り'))
    return '外泊に出た日と戻った日は、1日分を請求します。';
  if (events.includes('プラン変更')) return 'この日から新しいプランの料金です。';
  return events.includes('開始') || events.includes('終了') ? '開始日と終了日も、1日分を請求します。' : null;
}

/** Why a day costs what it does. */
export function DayBreakdown({ day }: { day: CalendarDay }): ReactElement {
  if (!day.in_stay && day.charges.length === 0) {
    return (
      <Typography variant="body2" color="textSecondary">
        利用期間の外のため、請求はありません。
      </Typography>
    );
  }
  const reason = reasonFor(day);
  return (
    <Stack spacing={1}>
      {day.charges.map((charge, index) => (
        <Charge key={index} charge={charge} />
      ))}
      {day.waived.map((charge) => (
        <Charge key={charge.menu_id} charge={charge} waived />
      ))}
      <Box sx={{ ...ROW, pt: 1, borderTop: 1, borderColor: 'divider', fontWeight: 700 }}>
        <span>この日の料金</span>
        <span>{formatYen(day.amount)}</span>
      </Box>
      {reason && (
        <Typography variant="body2" sx={{ p: 1, borderRadius: 1, bgcolor: 'secondary.light' }}>
          {reason}
        </Typography>
      )}
    </Stack>
  );
}
