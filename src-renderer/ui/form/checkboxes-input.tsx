import { Checkbox, FormControl, FormControlLabel, FormGroup, FormHelperText, FormLabel } from '@mui/material';
import type { ReactElement } from 'react';
import { useField, type InputProps } from './use-field';

interface CheckboxesInputProps extends InputProps {
  options: readonly { value: number; label: string }[];
  row?: boolean;
}

/** Any number of some rows. Its value is their ids. */
export function CheckboxesInput({ options, row, ...props }: CheckboxesInputProps): ReactElement {
  const { value, setValue, wrapper } = useField(props);
  const chosen = value as number[];
  return (
    <FormControl component="fieldset" error={wrapper.error} sx={wrapper.sx}>
      <FormLabel component="legend" sx={{ typography: 'body2' }}>
        {wrapper.label}
      </FormLabel>
      <FormGroup row={row}>
        {options.map(({ value: id, label }) => (
          <FormControlLabel
            key={id}
            label={label}
            control={
              <Checkbox
                checked={chosen.includes(id)}
                onChange={(_, on) => setValue(on ? [...chosen, id] : chosen.filter((each) => each !== id))}
              />
            }
          />
        ))}
      </FormGroup>
      <FormHelperText sx={{ mx: 0 }}>{wrapper.helperText}</FormHelperText>
    </FormControl>
  );
}
