import { TextField, type TextFieldProps } from '@mui/material';
import type { ReactElement } from 'react';
import type { EnumValue } from '@shared/enums/define';

export type SelectOptions = readonly { value: EnumValue; label: string }[];

/** A native select, which is the quickest by keyboard and the best on a phone. `blank` labels the empty choice. */
export function Select({
  options,
  blank,
  unseenLabel,
  ...field
}: { options: SelectOptions; blank?: string; unseenLabel?: string } & Omit<
  TextFieldProps,
  'variant'
>): ReactElement {
  return (
    <TextField
      select
      {...field}
      slotProps={{
        select: { native: true },
        inputLabel: { shrink: true },
        htmlInput: { 'aria-label': unseenLabel },
      }}
    >
      {blank !== undefined && <option value="">{blank}</option>}
      {options.map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </TextField>
  );
}
