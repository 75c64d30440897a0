import { Box, FormControl, FormHelperText, FormLabel, InputAdornment, TextField } from '@mui/material';
import { useId, type ReactElement } from 'react';
import { useField, type InputProps } from '@renderer/ui/form/use-field';
import { Select } from '@renderer/ui/select';
import { formatWareki } from '@shared/japanese/dates';

const WESTERN = '西暦';
const ERAS = ['昭和', '大正', '平成', '令和', WESTERN].map((era) => ({ value: era, label: era }));
const UNITS = ['年', '月', '日'] as const;

/** The value is text such as 昭和15年3月5日, which the API reads. A part that is still blank stays blank in it. */
function partsOf(text: string): { era: string; numbers: string[] } {
  const written = /^\d{4}-\d{2}-\d{2}$/.test(text) ? formatWareki(text) : text;
  const [, era, ...numbers] = /^(明治|大正|昭和|平成|令和)?(.*)年(.*)月(.*)日$/.exec(written) ?? [];
  return text === '' ? { era: '昭和', numbers: ['', '', ''] } : { era: era ?? WESTERN, numbers };
}

function textOf(era: string, numbers: string[]): string {
  if (era === '昭和' && numbers.every((number) => number === '')) return '';
  return (era === WESTERN ? '' : era) + UNITS.map((unit, index) => `${numbers[index] ?? ''}${unit}`).join('');
}

/** An era and three short numbers, as on a paper form. A calendar would take eighty years of paging. */
export function BirthdayInput(props: InputProps): ReactElement {
  const { text, setValue, wrapper } = useField(props);
  const { era, numbers } = partsOf(text);
  const helpId = useId();
  const unfinished = wrapper.error && numbers.includes('');
  const eras = era === '明治' ? [...ERAS, { value: era, label: era }] : ERAS;

  function type(position: number, typed: string): void {
    const changed = numbers.map((number, index) =>
      index === position ? typed.replace(/[年月日]/g, '') : number,
    );
    // Four digits can only be a Western year.
    setValue(textOf(/^[\d０-９]{4}$/.test(changed[0] ?? '') ? WESTERN : era, changed));
  }

  return (
    <FormControl component="fieldset" error={wrapper.error} required={wrapper.required} sx={wrapper.sx}>
      <FormLabel component="legend" sx={{ fontWeight: 600, mb: 0.5 }}>
        {wrapper.label}
      </FormLabel>
      <Box
        sx={{
          display: 'grid',
          gridTemplateColumns: 'repeat(2, minmax(0, 1fr))',
          gap: 1,
          '& label': {
            position: 'absolute',
            width: '1px',
            height: '1px',
            overflow: 'hidden',
            clipPath: 'inset(50%)',
            pointerEvents: 'none',
          },
        }}
      >
        <Select
          label="元号"
          options={eras}
          value={era}
          onChange={({ target }) => setValue(textOf(target.value, numbers))}
        />
        {UNITS.map((unit, index) => (
          <TextField
            key={unit}
            value={numbers[index] ?? ''}
            error={wrapper.error}
            inputRef={index === 0 ? wrapper.inputRef : undefined}
            autoComplete="off"
            onChange={({ target }) => type(index, target.value)}
            slotProps={{
              htmlInput: {
                inputMode: 'numeric',
                maxLength: index === 0 ? 4 : 2,
                'aria-label': unit,
                'aria-describedby': helpId,
              },
              input: {
                endAdornment: (
                  <InputAdornment position="end" aria-hidden>
                    {unit}
                  </InputAdornment>
                ),
              },
            }}
          />
        ))}
      </Box>
      <FormHelperText id={helpId}>
        {unfinished ? '年・月・日をすべて入力してください' : wrapper.helperText}
      </FormHelperText>
    </FormControl>
  );
}
