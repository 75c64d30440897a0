import { Box, TextField, Typography } from '@mui/material';
import type { ChangeEvent, ReactElement } from 'react';
import type { SheetReading } from '@shared/api/imports/mappings';
import { Select } from '../../ui/select';

interface Props {
  /** Those that no column gives. */
  fields: SheetReading['fields'];
  values: Record<string, string>;
  onChange: (heading: string, value: string) => void;
}

/** One value for every row, such as the facility of a sheet that is all one facility's. */
export function FixedValues({ fields, values, onChange }: Props): ReactElement | null {
  const shown = fields.filter(
    ({ heading, required, value }) => required || value !== null || heading in values,
  );
  const others = fields.filter((field) => !shown.includes(field));
  if (fields.length === 0) return null;

  return (
    <div>
      <Typography variant="body2" color="textSecondary" sx={{ mb: 2 }}>
        列のない項目には、すべての行に同じ値を指定できます。
      </Typography>
      <Box sx={{ display: 'grid', gridTemplateColumns: 'repeat(auto-fill, minmax(200px, 1fr))', gap: 2 }}>
        {shown.map(({ heading, required, choices, value }) => {
          const given = values[heading] ?? value ?? '';
          const props = {
            label: heading,
            value: given,
            error: required && given === '',
            helperText: required && given === '' && '列を選ぶか、値を指定してください',
            onChange: ({ target }: ChangeEvent<HTMLInputElement>) => onChange(heading, target.value),
          };
          const options = choices.map((choice) => ({ value: choice, label: choice }));
          return choices.length > 0 ? (
            <Select key={heading} {...props} blank="指定しない" options={options} />
          ) : (
            <TextField key={heading} {...props} slotProps={{ inputLabel: { shrink: true } }} />
          );
        })}
        {others.length > 0 && (
          <Select
            label="項目を追加"
            value=""
            blank=""
            options={others.map(({ heading }) => ({ value: heading, label: heading }))}
            onChange={({ target }) => onChange(target.value, '')}
          />
        )}
      </Box>
    </div>
  );
}
