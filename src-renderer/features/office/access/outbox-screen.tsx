import { Button, Link, Stack, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { ApiError } from '@renderer/platform/api-error';
import { useApi } from '@renderer/platform/queries';
import { Loaded } from '@renderer/ui/loaded';
import { NotFoundPage } from '@renderer/ui/not-found-page';
import { PublicPage } from '@renderer/ui/public-page';
import { getDemoOutbox } from '@shared/api/office/outbox';
import { formatInstant } from '@shared/japanese/format';

/** Splitting on a captured pattern puts its matches at the odd places. */
function withLinks(text: string): ReactNode[] {
  return text.split(/(https?:\/\/\S+)/).map((part, index) =>
    index % 2 === 1 ? (
      <Link key={index} href={part} underline="always">
        {part}
      </Link>
    ) : (
      part
    ),
  );
}

export default function OutboxScreen(): ReactElement | null {
  const outbox = useApi(getDemoOutbox, {});
  if (outbox.isPending) return null;
  if (outbox.error instanceof ApiError && outbox.error.status === 404) return <NotFoundPage />;
  return (
    <PublicPage title="デモの送信箱">
      <Typography>デモではSMSとメールを実際には送らず、ここに新しい順で表示します。</Typography>
      <Button variant="outlined" onClick={() => void outbox.refetch()}>
        最新にする
      </Button>
      <Loaded query={outbox}>
        {({ data }) =>
          data.length === 0 ? (
            <Typography color="textSecondary">まだ何も送られていません。</Typography>
          ) : (
            data.map(({ id, recipient, subject, body, created_at }) => (
              <Stack
                key={id}
                component="article"
                spacing={1}
                sx={{ pt: 2, borderTop: 1, borderColor: 'divider' }}
              >
                <Typography variant="h2">{subject ?? 'SMS'}</Typography>
                <Typography color="textSecondary">
                  {formatInstant(created_at)}　{recipient} 宛
                </Typography>
                <Typography sx={{ whiteSpace: 'pre-line' }}>{withLinks(body ?? '')}</Typography>
              </Stack>
            ))
          )
        }
      </Loaded>
    </PublicPage>
  );
}
