import { Box, Button, TextField, useMediaQuery } from '@mui/material';
import { useRef, type KeyboardEvent, type ReactElement } from 'react';
import { MAX_MESSAGE_LENGTH } from '@shared/api/messages/chat';
import { upTo } from '@shared/api/kit/fields';
import { belongsToIme } from '@shared/japanese/keys';
import { parseText } from '@shared/japanese/text';
import { setDraft, useDesk } from './outgoing';

export function Composer({ threadId, onSend }: { threadId: number; onSend: () => void }): ReactElement {
  const { draft } = useDesk(threadId);
  const input = useRef<HTMLTextAreaElement>(null);
  // An on-screen keyboard has no Shift+Enter, so there Enter starts a new line.
  const touch = useMediaQuery('(pointer: coarse)', { noSsr: true });
  const checked = upTo(MAX_MESSAGE_LENGTH, parseText(draft, { multiline: true }));

  function send(): void {
    if (checked.ok && checked.value !== '') onSend();
    input.current?.focus();
  }
  function sendOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || touch || belongsToIme(event.nativeEvent)) return;
    event.preventDefault();
    send();
  }

  return (
    <Box
      sx={{
        p: '12px',
        display: 'flex',
        alignItems: 'start',
        gap: '8px',
        borderTop: 1,
        borderColor: 'divider',
      }}
    >
      <TextField
        fullWidth
        multiline
        maxRows={6}
        size="small"
        inputRef={input}
        placeholder="メッセージを入力"
        value={draft}
        onChange={({ target }) => setDraft(threadId, target.value)}
        onKeyDown={sendOnEnter}
        error={!checked.ok}
        helperText={checked.ok ? !touch && 'Enterで送信、Shift+Enterで改行' : checked.error}
        slotProps={{ htmlInput: { 'aria-label': 'メッセージ', style: { paddingBlock: 2 } } }}
      />
      <Button variant="contained" onClick={send} sx={{ flex: 'none', minHeight: 44 }}>
        送信
      </Button>
    </Box>
  );
}
