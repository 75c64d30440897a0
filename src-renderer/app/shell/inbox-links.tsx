import ChatIcon from '@mui/icons-material/ChatOutlined';
import BellIcon from '@mui/icons-material/NotificationsOutlined';
import { Badge, IconButton, Tooltip } from '@mui/material';
import { useEffect, useRef, type ReactElement, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { getUnreadChat } from '@shared/api/messages/chat';
import { pathTo } from '@shared/screens/screens';
import { useUnreadAnnouncements } from '../../entities/announcement/received';
import { chatPath } from '../../entities/chat/chat-path';
import { useUnreadChat } from '../../entities/chat/use-unread-chat';
import { useMay, useUser } from '../../entities/login/login';
import { platform } from '../../platform/platform';

/** The header's ways to what is unread. */
export function InboxLinks(): ReactElement | null {
  const chats = useMay(getUnreadChat);
  // Until TOTP is set up, the server answers nothing else.
  if (useUser().must_set_up_totp) return null;
  return (
    <>
      {chats && <ChatLink />}
      <AnnouncementsLink />
    </>
  );
}

function AnnouncementsLink(): ReactElement {
  return (
    <InboxLink label="お知らせ" to={pathTo('announcement.history')} unread={useUnreadAnnouncements()}>
      <BellIcon />
    </InboxLink>
  );
}

function ChatLink(): ReactElement {
  const { messages, newest } = useUnreadChat() ?? {};
  const known = useRef<number>(undefined);
  useEffect(() => {
    if (newest === undefined) return;
    // A notification can show on a locked screen, so it has no name and none of the text.
    if (known.current !== undefined && newest > known.current)
      platform().notify('新しいメッセージ', `未読のチャットが${messages ?? 0}件あります。`);
    known.current = Math.max(newest, known.current ?? 0);
  }, [newest, messages]);

  return (
    <InboxLink label="チャット" to={chatPath(useUser().customer !== null)} unread={messages}>
      <ChatIcon />
    </InboxLink>
  );
}

interface InboxLinkProps {
  label: string;
  to: string;
  unread: number | undefined;
  children: ReactNode;
}

function InboxLink({ label, to, unread, children }: InboxLinkProps): ReactElement {
  return (
    <Tooltip title={unread ? `${label}（未読${unread}件）` : `${label}（未読なし）`}>
      <IconButton component={Link} to={to} sx={{ mx: -0.5 }}>
        <Badge color="error" badgeContent={unread}>
          {children}
        </Badge>
      </IconButton>
    </Tooltip>
  );
}
