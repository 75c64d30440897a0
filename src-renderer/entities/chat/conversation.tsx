import { Alert, Box, Button, Stack, Typography } from '@mui/material';
import { useEffect, useEffectEvent, useRef, type ReactElement } from 'react';
import { markRead, type Thread } from '@shared/api/messages/chat';
import { call } from '../../platform/api';
import { messageOf } from '../../platform/api-error';
import { useConnection } from '../../platform/connection';
import { Bubbles, OutgoingBubble } from './bubbles';
import { Composer } from './composer';
import { dropArrived, queueDraft, sendQueue, takeBack, useDesk } from './outgoing';
import { useInSight, useWindowInUse } from './use-attention';
import { useHistory, type History } from './use-history';

/** Marks the other side's messages as read once they are really seen. Gives whether any are left. */
function useReadMark(id: number, { messages, we_read }: History, seen: boolean): boolean {
  const number = messages?.findLast(({ ours }) => !ours)?.number ?? 0;
  const behind = number > we_read;
  // `messages` is new after every read, so a mark that failed is tried again on reconnecting.
  useEffect(() => {
    if (behind && seen) call(markRead, { id, number }, { quiet: true, background: true }).catch(console.warn);
  }, [id, number, behind, seen, messages]);
  return behind;
}

/** One thread, filling the height of a flex column. Key it by the thread. */
export function Conversation({ thread, empty }: { thread: Thread; empty: string }): ReactElement {
  const { id, closed, warning } = thread;
  const history = useHistory(id);
  const { messages, failure, catchUp, readOlder } = history;
  // The offline banner already says why nothing new comes.
  const explained = useConnection().offline && messages !== null;
  const scroller = useRef<HTMLDivElement>(null);
  const [top, atTop] = useInSight();
  const [bottom, atBottom] = useInSight();
  const behind = useReadMark(id, history, useWindowInUse() && atBottom);
  const keys = new Set(messages?.map(({ key }) => key));
  const queue = useDesk(id).queue.filter(({ key }) => !keys.has(key));

  const flush = (): void => void sendQueue(id).then(catchUp);
  const settle = useEffectEvent(() => dropArrived(id, keys) && flush());
  useEffect(() => void settle(), [messages]);
  useEffect(() => {
    if (atTop) void readOlder();
  }, [atTop, readOlder]);

  const toBottom = (): void => scroller.current?.scrollTo({ top: 0 });
  function send(): void {
    queueDraft(id);
    toBottom();
    flush();
  }

  return (
    <>
      {/* Laid out from the bottom, so that it starts at the newest and older ones do not move the view. */}
      <Box
        ref={scroller}
        role="log"
        aria-label="メッセージの履歴"
        tabIndex={0}
        sx={{
          flex: 1,
          minHeight: 0,
          overflowY: 'auto',
          display: 'flex',
          flexDirection: 'column-reverse',
          bgcolor: 'background.default',
          outlineOffset: -2,
        }}
      >
        <Stack spacing={1} useFlexGap sx={{ p: '12px', position: 'relative', flex: 'none' }}>
          {(messages?.[0]?.number ?? 1) > 1 && (
            <Button ref={top} onClick={() => void readOlder()}>
              以前のメッセージを表示
            </Button>
          )}
          {messages?.length === 0 && queue.length === 0 && !closed && (
            <Typography variant="body2" color="textSecondary" sx={{ py: 2, textAlign: 'center' }}>
              {empty}
            </Typography>
          )}
          <Bubbles messages={messages ?? []} theyRead={history.they_read} />
          {queue.map((outgoing) => (
            <OutgoingBubble
              key={outgoing.key}
              outgoing={outgoing}
              onRetry={flush}
              onTakeBack={() => takeBack(id)}
            />
          ))}
          <Box
            ref={bottom}
            sx={{ position: 'absolute', inset: 'auto 0 0', height: 64, pointerEvents: 'none' }}
          />
        </Stack>
      </Box>
      {behind && !atBottom && <Button onClick={toBottom}>新しいメッセージがあります ↓</Button>}
      {failure !== null && !explained && (
        <Alert
          severity="error"
          action={
            <Button color="inherit" size="small" onClick={() => void catchUp()}>
              再読み込み
            </Button>
          }
        >
          {messageOf(failure)}
        </Alert>
      )}
      {closed ? (
        <Alert severity="info">{closed}</Alert>
      ) : (
        <>
          {warning && <Alert severity="warning">{warning}</Alert>}
          <Composer threadId={id} onSend={send} />
        </>
      )}
    </>
  );
}
