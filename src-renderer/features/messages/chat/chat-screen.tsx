import BackIcon from '@mui/icons-material/ChevronLeft';
import { Alert, Box, Button, Card, IconButton, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useLocation } from 'react-router-dom';
import { Conversation } from '@renderer/entities/chat/conversation';
import { useRememberContract } from '@renderer/entities/contract/remembered-contract';
import { messageOf } from '@renderer/platform/api-error';
import { Page } from '@renderer/ui/page';
import { useUrlParams } from '@renderer/ui/url-params';
import { ContractPanel } from './contract-panel';
import { NewChatDialog } from './new-chat-dialog';
import { ThreadList } from './thread-list';
import { NO_THREAD, useChosenThread, type Chosen } from './use-chosen-thread';

const COLUMN = { display: 'flex', flexDirection: 'column', minWidth: 0, minHeight: 0 } as const;
/** Below this there is room for the list or a thread. Below `WIDE` the contract goes above the thread. */
const NARROW = '@container (max-width: 699px)';
const WIDE = '@container (min-width: 960px)';

/** Head office's and a facility's chat are one screen: the server words each thread for whoever asks. */
export default function ChatScreen(): ReactElement {
  const chosen = useChosenThread();
  // The dialog stays until the address has changed, so that nothing is typed into the thread that is being left.
  const { key } = useLocation();
  const [startingAt, setStartingAt] = useState<string | null>(null);
  if (startingAt !== null && startingAt !== key) setStartingAt(null);
  const pending = chosen !== null && !chosen.thread && !chosen.error;
  useRememberContract(pending ? undefined : (chosen?.thread?.contract?.id ?? null));
  return (
    <Page
      title="チャット"
      actions={
        <Button variant="outlined" onClick={() => setStartingAt(key)}>
          新しいチャット
        </Button>
      }
    >
      <Card
        sx={{
          display: 'flex',
          height: 'calc(100dvh - 176px)',
          minHeight: 440,
          mb: -3,
          containerType: 'inline-size',
        }}
      >
        <Box
          sx={{
            ...COLUMN,
            flex: '0 0 292px',
            borderRight: 1,
            borderColor: 'divider',
            [NARROW]: chosen ? { display: 'none' } : { flex: 1 },
          }}
        >
          <ThreadList chosenId={chosen?.thread?.id} />
        </Box>
        {chosen ? (
          <ThreadPane {...chosen} />
        ) : (
          <Typography
            variant="body2"
            color="textSecondary"
            sx={{ m: 'auto', p: 2, [NARROW]: { display: 'none' } }}
          >
            一覧から選ぶか、「新しいチャット」で始めます。
          </Typography>
        )}
      </Card>
      {startingAt !== null && <NewChatDialog onCancel={() => setStartingAt(null)} />}
    </Page>
  );
}

function ThreadPane({ thread, error, retry }: Chosen): ReactElement {
  const [, change] = useUrlParams();
  const [unfolded, setUnfolded] = useState(false);
  return (
    <Box sx={{ ...COLUMN, flex: 1 }}>
      <Box
        sx={{
          px: 2,
          minHeight: 56,
          display: 'flex',
          alignItems: 'center',
          gap: 1,
          borderBottom: 1,
          borderColor: 'divider',
        }}
      >
        <IconButton
          aria-label="一覧へ戻る"
          onClick={() => change(NO_THREAD)}
          sx={{ ml: -1, display: 'none', [NARROW]: { display: 'flex' } }}
        >
          <BackIcon />
        </IconButton>
        {thread && (
          <Box sx={{ flex: 1 }}>
            <Typography variant="h2">{thread.title}</Typography>
            <Typography variant="body2" color="textSecondary">
              {thread.about}
            </Typography>
          </Box>
        )}
        {thread?.contract && (
          <Button
            aria-expanded={unfolded}
            onClick={() => setUnfolded(!unfolded)}
            sx={{ [WIDE]: { display: 'none' } }}
          >
            契約の概要
          </Button>
        )}
      </Box>
      {thread && (
        <Box sx={{ ...COLUMN, flex: 1, flexDirection: 'column-reverse', [WIDE]: { flexDirection: 'row' } }}>
          <Box sx={{ ...COLUMN, flex: 1 }}>
            <Conversation key={thread.id} thread={thread} empty="メッセージはまだありません。" />
          </Box>
          {thread.contract && (
            <Box
              sx={{
                display: unfolded ? 'block' : 'none',
                overflowY: 'auto',
                [WIDE]: { display: 'block', width: 264, borderLeft: 1, borderColor: 'divider' },
              }}
            >
              <ContractPanel thread={thread} />
            </Box>
          )}
        </Box>
      )}
      {!thread && error && (
        <Alert
          severity="error"
          sx={{ m: 2 }}
          action={
            <Button color="inherit" size="small" onClick={() => void retry()}>
              再読み込み
            </Button>
          }
        >
          {messageOf(error)}
        </Alert>
      )}
    </Box>
  );
}
