import { Button, Stack, TextField } from '@mui/material';
import { useState, type ReactElement, type SyntheticEvent } from 'react';
import { useNavigate } from 'react-router-dom';
import { entryPathOf, parseEntryCode } from '@shared/rules/entry-code';
import { keepImeKeys } from '../../ui/ime';

const UNKNOWN = 'この申込コードは見つかりません。ポスターをもう一度お確かめください';

/** For someone who cannot scan the poster. `unknown` is a code that has just been tried and names nothing. */
export function EntryCodeBox({ unknown }: { unknown?: string }): ReactElement {
  const navigate = useNavigate();
  const [typed, setTyped] = useState(unknown ?? '');
  const [error, setError] = useState(unknown === undefined ? null : UNKNOWN);

  function open(event: SyntheticEvent): void {
    event.preventDefault();
    const code = parseEntryCode(typed);
    if (code.ok) void navigate(entryPathOf(code.value));
    else setError(code.error);
  }
  return (
    <Stack component="form" spacing={1.5} noValidate onSubmit={open} onKeyDownCapture={keepImeKeys}>
      <TextField
        label="申込コード"
        value={typed}
        error={error !== null}
        helperText={error ?? '病院・施設のポスターにある、10文字の英数字です'}
        autoComplete="off"
        onChange={({ target }) => {
          setTyped(target.value);
          setError(null);
        }}
        slotProps={{
          inputLabel: { shrink: true },
          htmlInput: { autoCapitalize: 'characters', autoCorrect: 'off', spellCheck: false, maxLength: 30 },
        }}
      />
      <Button type="submit" variant="outlined">
        申込みへ進む
      </Button>
    </Stack>
  );
}
