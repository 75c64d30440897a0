import { Box, Button, Typography } from '@mui/material';
import { Fragment, type ReactElement, type ReactNode } from 'react';
import type { Message } from '@shared/api/messages/chat';
import { dateInJapan, timeInJapan } from '@shared/japanese/calendar';
import { formatDayWithWeekday, formatLongDate } from '@shared/japanese/format';
import type { Outgoing } from './outgoing';

/** Small for staff, and never under 16 px in the families' theme. */
const NOTE = { typography: 'body2', color: 'text.secondary' } as const;

interface BubbleProps {
  ours: boolean;
  body: string;
  above?: ReactNode;
  children: ReactNode;
}

function Bubble({ ours, body, above, children }: BubbleProps): ReactElement {
  return (
    <Box
      component="article"
      sx={{ display: 'flex', flexDirection: 'column', alignItems: ours ? 'end' : 'start', gap: 0.25 }}
    >
      {above && <Box sx={NOTE}>{above}</Box>}
      <Typography
        sx={{
          maxWidth: 'min(88%, 36rem)',
          px: '12px',
          py: '8px',
          whiteSpace: 'pre-wrap',
          border: 1,
          borderRadius: ours ? '12px 12px 2px 12px' : '2px 12px 12px 12px',
          borderColor: ours ? 'primary.light' : 'divider',
          bgcolor: ours ? 'primary.light' : 'background.paper',
        }}
      >
        {body}
      </Typography>
      <Box sx={{ ...NOTE, textAlign: ours ? 'right' : 'left' }}>{children}</Box>
    </Box>
  );
}

function dayOf({ sent_at }: Message): string {
  const date = dateInJapan(new Date(sent_at));
  const thisYear = dateInJapan(new Date()).slice(0, 4);
  return date.startsWith(thisYear) ? formatDayWithWeekday(date) : formatLongDate(date);
}

export function Bubbles({
  messages,
  theyRead,
}: {
  messages: readonly Message[];
  theyRead: number;
}): ReactElement {
  return (
    <>
      {messages.map((message, index) => {
        const { number, ours, sender, body, sent_at } = message;
        const previous = messages[index - 1];
        const newDay = !previous || dayOf(previous) !== dayOf(message);
        return (
          <Fragment key={number}>
            {newDay && <Box sx={{ ...NOTE, textAlign: 'center', fontWeight: 600 }}>{dayOf(message)}</Box>}
            <Bubble ours={ours} body={body} above={(newDay || previous.sender !== sender) && sender}>
              {ours && number <= theyRead && '既読 '}
              <time dateTime={sent_at}>{timeInJapan(new Date(sent_at))}</time>
            </Bubble>
          </Fragment>
        );
      })}
    </>
  );
}

interface OutgoingProps {
  outgoing: Outgoing;
  onRetry: () => void;
  onTakeBack: () => void;
}

export function OutgoingBubble({ outgoing, onRetry, onTakeBack }: OutgoingProps): ReactElement {
  const { body, state, failure } = outgoing;
  return (
    <Bubble ours body={body}>
      {state === 'failed' ? (
        <>
          <Box role="alert" sx={{ color: 'error.main', mb: 0.5 }}>
            送信できませんでした。{failure}
          </Box>
          <Button size="small" onClick={onTakeBack} sx={{ mr: 1 }}>
            入力欄に戻す
          </Button>
          <Button size="small" variant="outlined" onClick={onRetry}>
            再送する
          </Button>
        </>
      ) : (
        { waiting: '送信待ち', sending: '送信中…', stored: '送信済み' }[state]
      )}
    </Bubble>
  );
}
