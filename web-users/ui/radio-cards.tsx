import {
  Box,
  FormControl,
  FormControlLabel,
  FormHelperText,
  FormLabel,
  Radio,
  RadioGroup,
} from '@mui/material';
import { useId, type ReactElement, type ReactNode } from 'react';
import { TYPE_IT } from '@shared/api/kit/zod-setup';
import { useField, type InputProps } from '@renderer/ui/form/use-field';

export interface Card {
  value: string | number;
  label: string;
  /** Under the label, such as a price or what the choice means. */
  detail?: ReactNode;
}

/** The whole card is the target. For a `FormControlLabel`. */
export function cardStyle(chosen: boolean): object {
  return {
    m: 0,
    pr: '12px',
    py: '4px',
    alignItems: 'start',
    border: 2,
    borderRadius: 2,
    borderColor: chosen ? 'primary.main' : 'divider',
    bgcolor: 'background.paper',
    '& .MuiFormControlLabel-label': { flex: 1, minWidth: 0, py: '9px' },
  };
}

export function CardText({ label, detail }: Omit<Card, 'value'>): ReactElement {
  return (
    <>
      <Box component="span" sx={{ display: 'block', fontWeight: 700 }}>
        {label}
      </Box>
      {detail && (
        <Box component="span" sx={{ display: 'block', whiteSpace: 'pre-line' }}>
          {detail}
        </Box>
      )}
    </>
  );
}

/** One of a few choices, all in view. */
export function RadioCards({ options, ...props }: InputProps & { options: readonly Card[] }): ReactElement {
  const { text, setValue, wrapper } = useField(props);
  const id = useId();
  const help = wrapper.helperText === TYPE_IT ? 'お選びください' : wrapper.helperText;
  return (
    <FormControl error={wrapper.error} disabled={wrapper.disabled} sx={wrapper.sx}>
      <FormLabel component="div" id={id} sx={{ mb: 0.75 }}>
        {wrapper.label}
      </FormLabel>
      <RadioGroup
        aria-labelledby={id}
        aria-describedby={help ? `${id}-help` : undefined}
        name={wrapper.name}
        value={text}
        onChange={(_, chosen) => setValue(options.find(({ value }) => String(value) === chosen)?.value)}
        sx={{ gap: 1, flexWrap: 'nowrap' }}
      >
        {options.map(({ value, ...card }, index) => (
          <FormControlLabel
            key={value}
            value={String(value)}
            label={<CardText {...card} />}
            control={<Radio slotProps={{ input: { ref: index === 0 ? wrapper.inputRef : undefined } }} />}
            sx={cardStyle(String(value) === text)}
          />
        ))}
      </RadioGroup>
      {help && <FormHelperText id={`${id}-help`}>{help}</FormHelperText>}
    </FormControl>
  );
}
