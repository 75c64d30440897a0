import { Alert, Box } from '@mui/material';
import type { ReactElement } from 'react';
import { MonthsAdded } from '@renderer/entities/change/effect-view';
import { useApi } from '@renderer/platform/queries';
import { previewContract } from '@shared/api/stays/changes';
import { formatMonth } from '@shared/japanese/format';

/** What a backdated contract comes to, month by month, in which a mistyped year stands out. */
export function LateMonths({ typed }: { typed: object }): ReactElement | null {
  const input = previewContract.input.safeParse(typed).data ?? null;
  const months = useApi(previewContract, input, { quiet: true }).data?.data.months;
  if (!months?.length) return null;
  const lastUnbilled = months.findLast(({ state }) => state === 'unbilled');
  return (
    <Box sx={{ mb: 2 }}>
      {lastUnbilled && (
        <Alert severity="warning" sx={{ mb: 1 }}>
          {formatMonth(lastUnbilled.month)}
          までの分は、最初の締めより前のため請求されません。開始日を確かめてください。
        </Alert>
      )}
      <MonthsAdded months={months} />
    </Box>
  );
}
