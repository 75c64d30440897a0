import { Button, Typography } from '@mui/material';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { ApiError, messageOf } from '@renderer/platform/api-error';
import { useApi } from '@renderer/platform/queries';
import { LinkButton } from '@renderer/ui/links';
import { getSystemStatus } from '@shared/api/office/company';
import { splitNumberToRing } from '@shared/wording/ring-us';
import { CallUs } from '../ui/call-us';
import { FamilyPage, Panel } from '../ui/family-page';

export const hasStatus = (error: unknown, status: number): boolean =>
  error instanceof ApiError && error.status === status;
export const isClosed = (error: unknown): boolean => hasStatus(error, 410);

/** Why applying cannot go on, from a failed read or in given words, and whom to ring. */
export function ClosedPage({ query, message }: { query?: UseQueryResult; message?: string }): ReactElement {
  const { text, phone } = splitNumberToRing(message ?? messageOf(query?.error));
  const system = useApi(getSystemStatus, phone === null ? {} : null, { quiet: true }).data?.data;
  const passing = query && !isClosed(query.error) && !hasStatus(query.error, 404);
  return (
    <FamilyPage title={passing ? 'ページを開けませんでした' : 'お申込みについてのご案内'}>
      <Panel>
        <Typography sx={{ whiteSpace: 'pre-line' }}>{text}</Typography>
        {passing && (
          <Button variant="contained" onClick={() => void query.refetch()}>
            もう一度読み込む
          </Button>
        )}
        <CallUs phone={phone ?? system?.phone ?? null}>お申込みやご相談は、お電話でも承ります。</CallUs>
      </Panel>
      <LinkButton to="/">トップページへ</LinkButton>
    </FamilyPage>
  );
}
