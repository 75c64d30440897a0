import { Typography } from '@mui/material';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { ApiError } from '@renderer/platform/api-error';
import { Loaded } from '@renderer/ui/loaded';
import { HOME, type Back } from '../../ui/back';
import { FamilyPage } from '../../ui/family-page';

interface RecordPageProps<T> {
  query: UseQueryResult<{ data: T }>;
  back: Back;
  title?: string;
  children: (data: T) => ReactNode;
}

/** A page about one record. A failed refresh keeps the record, and any form over it. */
export function RecordPage<T>({ query, back, title, children }: RecordPageProps<T>): ReactElement {
  if (query.error instanceof ApiError && query.error.status === 404) {
    return (
      <FamilyPage title="ページが見つかりません" back={HOME}>
        <Typography>
          このページは、ご覧いただけません。お手数ですが、マイページから選び直してください。
        </Typography>
      </FamilyPage>
    );
  }
  return (
    <FamilyPage back={back} title={title}>
      <Loaded query={query}>{({ data }) => children(data)}</Loaded>
    </FamilyPage>
  );
}
