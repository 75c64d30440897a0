import { Typography } from '@mui/material';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { MonthsChanged } from '@renderer/entities/change/effect-view';
import { MonthLines } from '@renderer/entities/charges/month-lines';
import { Part } from '@renderer/entities/queue/open-item';
import { messageOf } from '@renderer/platform/api-error';
import type { previewEnd } from '@shared/api/stays/ends';
import type { Output } from '@shared/api/kit/endpoint';
import { monthsOf } from '@shared/rules/effect-months';
import { formatMonth } from '@shared/japanese/format';

/** The month in which it ends, and any month whose amount this end would change. */
export function FinalAmount({
  preview,
}: {
  preview: UseQueryResult<Output<typeof previewEnd>>;
}): ReactElement {
  if (!preview.data) {
    return (
      <Typography variant="body2" color={preview.isError ? 'error' : 'textSecondary'}>
        {preview.isError ? messageOf(preview.error) : '終了日を入力すると、終了する月の料金を表示します。'}
      </Typography>
    );
  }
  const { effect, final } = preview.data.data;
  return (
    <>
      <Part
        title={`終了する月の料金（${formatMonth(final.month)}${final.state === 'closed' ? '・締め済み' : ''}）`}
      >
        <MonthLines calendar={final} />
      </Part>
      {monthsOf(effect).length > 0 && (
        <Part title="請求額への影響">
          <MonthsChanged months={monthsOf(effect)} />
        </Part>
      )}
    </>
  );
}
