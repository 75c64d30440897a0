import SearchIcon from '@mui/icons-material/Search';
import { InputAdornment, TextField } from '@mui/material';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { useFilter } from '../url-params';

const PAUSE_MS = 300;

/** Searches as one types, but not in the middle of a conversion. */
export function SearchBox({ hint }: { hint: string }): ReactElement {
  const [q, setQ] = useFilter('q');
  // What is being typed. Otherwise the box shows the address, which 条件をクリア or 戻る may change.
  const [draft, setDraft] = useState<string | null>(null);
  const [composing, setComposing] = useState(false);

  function search(): void {
    if (draft !== null && draft.trim() !== q) setQ(draft.trim());
  }
  const searchAfterPause = useEffectEvent(search);
  useEffect(() => {
    if (composing) return;
    const timer = setTimeout(searchAfterPause, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft, composing]);

  return (
    <TextField
      type="search"
      placeholder={hint}
      value={draft ?? q}
      onChange={({ target }) => setDraft(target.value)}
      onCompositionStart={() => setComposing(true)}
      onCompositionEnd={() => setComposing(false)}
      onBlur={() => {
        search();
        setDraft(null);
      }}
      sx={{ flex: '1 1 220px', maxWidth: 300 }}
      slotProps={{
        htmlInput: { 'aria-label': `検索（${hint}）`, maxLength: 100 },
        input: {
          sx: { typography: 'body2', height: 40 },
          startAdornment: (
            <InputAdornment position="start">
              <SearchIcon fontSize="small" />
            </InputAdornment>
          ),
        },
      }}
    />
  );
}
