import { Checkbox, FormControlLabel, TextField } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { unique } from '@shared/kit/collections';
import type { Month } from '@shared/japanese/calendar';
import { parseDate, parseMonth } from '@shared/japanese/dates';
import { formatDate, formatMonth } from '@shared/japanese/format';
import { keepImeKeys } from '../ime';
import { Select, type SelectOptions } from '../select';
import { useFilter } from '../url-params';

interface FilterProps {
  /** The name of the list's filter in the API. */
  name: string;
  label: string;
}

export function ChoiceFilter({
  name,
  label,
  options,
}: FilterProps & { options: SelectOptions }): ReactElement {
  const [value, setValue] = useFilter(name);
  return (
    <Select
      label={label}
      blank="すべて"
      options={options}
      value={value}
      onChange={({ target }) => setValue(target.value)}
      sx={{ minWidth: 120 }}
    />
  );
}

export function MonthFilter({ months, ...filter }: FilterProps & { months: readonly Month[] }): ReactElement {
  // A link may name a month that is not offered, and the filter must still show what it is set to.
  const given = parseMonth(useFilter(filter.name)[0]);
  const options = unique([...months, ...(given.ok ? [given.value] : [])]).map((value) => ({
    value,
    label: formatMonth(value),
  }));
  return <ChoiceFilter {...filter} options={options} />;
}

export function FlagFilter({ name, label }: FilterProps): ReactElement {
  const [value, setValue] = useFilter(name);
  return (
    <FormControlLabel
      label={label}
      control={
        <Checkbox
          size="small"
          checked={value === 'true'}
          onChange={(_, checked) => setValue(checked ? 'true' : null)}
        />
      }
      slotProps={{ typography: { variant: 'body2' } }}
      sx={{ m: 0 }}
    />
  );
}

/** `fallback` shows while the address has no date. */
export function DateFilter({
  name,
  label,
  fallback = '',
}: FilterProps & { fallback?: string }): ReactElement {
  const [value, setValue] = useFilter(name);
  // What is being typed. Only a whole date goes to the address.
  const [draft, setDraft] = useState<string | null>(null);
  const unread = draft !== null && draft !== '' && !parseDate(draft).ok;

  function apply(): void {
    if (draft === null || unread) return;
    const date = parseDate(draft);
    setValue(date.ok ? date.value : null);
    setDraft(null);
  }
  return (
    <TextField
      label={label}
      placeholder="年/月/日"
      value={draft ?? formatDate(value || fallback)}
      error={unread}
      onChange={({ target }) => setDraft(target.value)}
      onBlur={apply}
      onKeyDownCapture={keepImeKeys}
      onKeyDown={({ key }) => key === 'Enter' && apply()}
      slotProps={{ inputLabel: { shrink: true } }}
      sx={{ width: 136 }}
    />
  );
}
