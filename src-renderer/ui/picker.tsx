import { Autocomplete, Box, TextField, Typography, type TextFieldProps } from '@mui/material';
import { skipToken, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { messageOf } from '../platform/api-error';
import { keepImeKeys } from './ime';
import { useDebounced } from './use-debounced';

export interface Pickable {
  id: number;
  name: string;
  /** Tells apart two of one name. */
  detail?: string;
}

/** Where a picker's options come from. Its calls are quiet, so that typing never covers the page. */
export interface PickerSource {
  key: string;
  search: (text: string, signal: AbortSignal) => Promise<Pickable[]>;
  byId: (id: number, signal: AbortSignal) => Promise<Pickable>;
}

type PickerProps = {
  source: PickerSource;
  value: number | null;
  onChange: (id: number | null) => void;
} & Omit<TextFieldProps, 'value' | 'onChange' | 'variant'>;

/** Picks a record by its name. People never type ids. */
export function Picker({ source, value, onChange, sx, disabled, ...field }: PickerProps): ReactElement {
  const [open, setOpen] = useState(false);
  const [typed, setTyped] = useState('');
  const [picked, setPicked] = useState<Pickable | null>(null);
  const text = useDebounced(typed);

  const found = useQuery({
    queryKey: [source.key, 'search', text],
    queryFn: open ? ({ signal }) => source.search(text, signal) : skipToken,
  });
  const known = picked?.id === value ? picked : null;
  const given = useQuery({
    queryKey: [source.key, value],
    queryFn: value === null || known ? skipToken : ({ signal }) => source.byId(value, signal),
  });
  // Options for what was typed a moment ago must not be there for Enter to pick.
  const options = text === typed ? (found.data ?? []) : [];

  function pick(option: Pickable | null): void {
    setPicked(option);
    onChange(option?.id ?? null);
  }

  return (
    <Autocomplete
      autoHighlight
      size="small"
      sx={sx}
      disabled={disabled}
      open={open}
      onOpen={() => setOpen(true)}
      onClose={() => setOpen(false)}
      value={known ?? given.data ?? null}
      onChange={(_, option) => pick(option)}
      onKeyDown={({ key }) => {
        if (key === 'Tab' && typed !== '' && options.length === 1) pick(options[0] ?? null);
      }}
      onInputChange={(_, input, reason) => setTyped(reason === 'input' ? input : '')}
      onKeyDownCapture={keepImeKeys}
      options={options}
      filterOptions={(all) => all}
      loading={text !== typed || found.isFetching}
      noOptionsText={found.isError ? messageOf(found.error) : '該当なし'}
      getOptionKey={({ id }) => id}
      getOptionLabel={({ name }) => name}
      isOptionEqualToValue={(a, b) => a.id === b.id}
      renderOption={({ key, ...props }, { name, detail }) => (
        <li key={key} {...props}>
          <Box>
            <Typography variant="body2">{name}</Typography>
            <Typography variant="caption" color="textSecondary">
              {detail}
            </Typography>
          </Box>
        </li>
      )}
      renderInput={(params) => (
        <TextField
          {...params}
          {...field}
          slotProps={{ ...params.slotProps, inputLabel: { ...params.slotProps.inputLabel, shrink: true } }}
        />
      )}
    />
  );
}
