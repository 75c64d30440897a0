import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { useUnreadAnnouncements } from '@renderer/entities/announcement/received';
import { useUnreadChat } from '@renderer/entities/chat/use-unread-chat';
import { LinkButton } from '@renderer/ui/links';
import { UnreadCount } from '@renderer/ui/unread-count';
import { familyPath } from '@shared/screens/family-screens';
import { Panel } from '../../ui/family-page';
import { LinkRow, Rows } from '../parts/rows';

interface Inbox {
  label: string;
  news: string;
  to: string;
  unread: number;
}

function useInboxes(): Inbox[] {
  return [
    {
      label: 'チャット',
      news: '新しいメッセージがあります',
      to: familyPath('users.chat'),
      unread: useUnreadChat()?.messages ?? 0,
    },
    {
      label: 'お知らせ',
      news: '新しいお知らせがあります',
      to: familyPath('users.announcement.history'),
      unread: useUnreadAnnouncements() ?? 0,
    },
  ];
}

/** For the footer. */
export function InboxButtons(): ReactElement[] {
  return useInboxes().map(({ label, to, unread }) => (
    <LinkButton key={to} to={to} variant="outlined" sx={{ gap: '6px', px: '8px' }}>
      {label}
      <UnreadCount count={unread} />
    </LinkButton>
  ));
}

/** For the top of the personal page. Nothing while all is read. */
export function UnreadNews(): ReactElement | null {
  const waiting = useInboxes().filter(({ unread }) => unread > 0);
  if (waiting.length === 0) return null;
  return (
    <Panel>
      <Rows>
        {waiting.map(({ news, to, unread }) => (
          <LinkRow key={to} to={to}>
            <Box sx={{ flex: 1, fontWeight: 700 }}>{news}</Box>
            <UnreadCount count={unread} />
          </LinkRow>
        ))}
      </Rows>
    </Panel>
  );
}
