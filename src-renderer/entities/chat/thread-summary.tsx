import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import type { ThreadLine } from '@shared/api/messages/chat';
import { dateInJapan, timeInJapan } from '@shared/japanese/calendar';
import { formatDate, formatShortDate } from '@shared/japanese/format';
import { UnreadCount } from '../../ui/unread-count';
import { useHasFailed } from './outgoing';

const ONE_LINE = { overflow: 'hidden', textOverflow: 'ellipsis', whiteSpace: 'nowrap' } as const;

function whenOf(instant: string): string {
  const [date, today] = [dateInJapan(new Date(instant)), dateInJapan(new Date())];
  if (date === today) return timeInJapan(new Date(instant));
  return date.slice(0, 4) === today.slice(0, 4) ? formatShortDate(date) : formatDate(date);
}

/** A line of a list of threads. */
export function ThreadSummary({
  line,
}: {
  line: Omit<ThreadLine, 'id'> & { id: number | null };
}): ReactElement {
  const { id, title, about, unread, last } = line;
  const failed = useHasFailed(id);
  return (
    <Box sx={{ flex: 1, minWidth: 0, typography: 'body2', textAlign: 'left' }}>
      <Box sx={{ display: 'flex', gap: 1 }}>
        <Box sx={{ flex: 1, fontWeight: 700 }}>{title}</Box>
        {last && <Box sx={{ color: 'text.secondary', flex: 'none' }}>{whenOf(last.sent_at)}</Box>}
      </Box>
      <Box>{about}</Box>
      {last && (
        <Box sx={{ display: 'flex', alignItems: 'center', gap: 1 }}>
          <Box sx={{ ...ONE_LINE, flex: 1, color: 'text.secondary' }}>
            {last.ours && '送信：'}
            {last.excerpt}
          </Box>
          <UnreadCount count={unread} />
        </Box>
      )}
      {failed && (
        <Box sx={{ color: 'error.main', fontWeight: 700 }}>送信できていないメッセージがあります</Box>
      )}
    </Box>
  );
}
