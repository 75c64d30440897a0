import { Alert, Button, Typography } from '@mui/material';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { ApiError, messageOf } from '../platform/api-error';
import { Page } from './page';

interface LoadedProps<T> {
  query: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}

export function Failure({ query }: { query: UseQueryResult }): ReactElement {
  return (
    <Alert
      severity="error"
      action={
        <Button color="inherit" size="small" onClick={() => void query.refetch()}>
          再読み込み
        </Button>
      }
    >
      {messageOf(query.error)}
    </Alert>
  );
}

/** Shows an answer, or why there is none. A failed refresh keeps the last answer, and any form over it. */
export function Loaded<T>({ query, children }: LoadedProps<T>): ReactElement {
  return (
    <>
      {query.isError && <Failure query={query} />}
      {query.data !== undefined && children(query.data)}
    </>
  );
}

/** As `Loaded`, for the record that a whole page is about. */
export function LoadedPage<T>({ query, children }: LoadedProps<T>): ReactElement {
  if (query.error instanceof ApiError && query.error.status === 404) {
    return (
      <Page title="データが見つかりません">
        <Typography variant="body2">削除されたか、閲覧できる範囲にありません。</Typography>
      </Page>
    );
  }
  if (query.isError && query.data === undefined) {
    return (
      <Page title="読み込めませんでした">
        <Failure query={query} />
      </Page>
    );
  }
  return <Loaded query={query}>{children}</Loaded>;
}
