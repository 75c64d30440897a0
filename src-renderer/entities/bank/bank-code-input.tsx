import { Autocomplete, TextField } from '@mui/material';
import type { ReactElement } from 'react';
import { findBanks } from '@shared/api/people/lookups';
import { toHalfWidth } from '@shared/japanese/text';
import { useApi } from '../../platform/queries';
import { useField, type InputProps } from '../../ui/form/use-field';
import { useDebounced } from '../../ui/use-debounced';

const LONGEST_NAME = 40;

interface BankCodeProps extends InputProps {
  /** For a branch's code: its bank, or null while that is not known. */
  bankCode?: string | null;
}

/** A bank's or a branch's code. It shows the name of a typed code, and offers codes for a typed name. */
export function BankCodeInput({ bankCode, ...props }: BankCodeProps): ReactElement {
  const { text, setValue, wrapper } = useField(props);
  const { sx, disabled, ...input } = wrapper;
  const q = useDebounced(text.trim(), 200);
  const asked = q === '' || bankCode === null ? null : { q, bank_code: bankCode };
  const answer = useApi(findBanks, asked, { quiet: true }).data?.data;
  const found = q === text.trim() ? answer : undefined;
  const isCode = /^\d+$/.test(toHalfWidth(text));
  const options = isCode ? [] : (found ?? []);

  // A code that the data lacks may be newer than it, so it is pointed out and not refused.
  const named = found && (found[0]?.name ?? '一覧にないコードです');
  const help = isCode ? (named ?? ' ') : found?.length === 0 ? '該当なし' : '名前でも検索できます';

  return (
    <Autocomplete
      freeSolo
      autoHighlight
      disableClearable
      size="small"
      {...{ sx, disabled }}
      value=""
      inputValue={text}
      onInputChange={(_, typed, reason) => {
        if (reason === 'input') setValue(typed);
      }}
      onChange={(event, picked) => {
        // Enter on a name takes its best match, and does not send the form.
        const office = typeof picked === 'string' ? options[0] : picked;
        if (!office) return;
        event.preventDefault();
        setValue(office.code);
      }}
      options={options}
      filterOptions={(all) => all}
      getOptionLabel={(option) => (typeof option === 'string' ? option : `${option.code} ${option.name}`)}
      slotProps={{ popper: { placement: 'bottom-start', sx: { minWidth: 260 } } }}
      renderInput={(params) => (
        <TextField
          {...params}
          {...input}
          helperText={input.error ? input.helperText : help}
          slotProps={{
            ...params.slotProps,
            inputLabel: { ...params.slotProps.inputLabel, shrink: true },
            htmlInput: { ...params.slotProps.htmlInput, maxLength: LONGEST_NAME },
          }}
        />
      )}
    />
  );
}
