import CalendarIcon from '@mui/icons-material/CalendarTodayOutlined';
import { Box, IconButton, InputAdornment, Popover, TextField } from '@mui/material';
import { lazy, Suspense, useState, type ReactElement, type ReactNode } from 'react';
import { addDays, dateInJapan, type IsoDate } from '@shared/japanese/calendar';
import { formatWareki, nearestDate, parseDate } from '@shared/japanese/dates';
import { formatDate } from '@shared/japanese/format';
import { useField, type InputProps } from './use-field';

const Calendar = lazy(() => import('./date-calendar'));

/** The date in a field, once it can be read. */
export function typedDate(value: unknown): IsoDate | null {
  const parsed = parseDate(typeof value === 'string' ? value : '');
  return parsed.ok ? parsed.value : null;
}

/** Money is seldom entered later than this, and a mistyped year always looks so. */
const RECENT_DAYS = 60;

interface DateInputProps extends InputProps {
  wareki?: boolean;
  /** Points out a date that is long past, without refusing it. */
  recent?: boolean;
}

/**
 * A date typed in any usual way, or picked. The picker's own field takes digits in slots,
 * which rules out 和暦 and the IME, so only its calendar is used.
 */
export function DateInput({ wareki, recent, ...props }: DateInputProps): ReactElement {
  const { text, setValue, wrapper } = useField(props);
  const [typing, setTyping] = useState<string | null>(null);
  const [anchor, setAnchor] = useState<Element | null>(null);
  const date = typedDate(text);

  function help(): ReactNode {
    if (date === null || wrapper.error) return wrapper.helperText;
    if (wareki) return formatWareki(date);
    if (!recent || date >= addDays(dateInJapan(new Date()), -RECENT_DAYS)) return wrapper.helperText;
    return (
      <Box component="strong" sx={{ color: 'warning.main' }}>
        {RECENT_DAYS}日以上前の日付です
      </Box>
    );
  }

  return (
    <>
      <TextField
        {...wrapper}
        helperText={help()}
        autoComplete="off"
        placeholder={wareki ? '1940/3/5 や S15.3.5' : '年/月/日'}
        value={typing ?? (date ? formatDate(date) : text)}
        onChange={({ target }) => {
          setTyping(target.value);
          setValue((wareki ? null : nearestDate(target.value, dateInJapan(new Date()))) ?? target.value);
        }}
        onBlur={() => setTyping(null)}
        slotProps={{
          inputLabel: { shrink: true },
          input: {
            endAdornment: !wareki && (
              <InputAdornment position="end">
                <IconButton
                  edge="end"
                  size="small"
                  aria-label="カレンダーから選ぶ"
                  disabled={props.disabled}
                  onClick={({ currentTarget }) => setAnchor(currentTarget)}
                >
                  <CalendarIcon fontSize="small" />
                </IconButton>
              </InputAdornment>
            ),
          },
        }}
      />
      <Popover
        open={anchor !== null}
        anchorEl={anchor}
        onClose={() => setAnchor(null)}
        anchorOrigin={{ vertical: 'bottom', horizontal: 'right' }}
        transformOrigin={{ vertical: 'top', horizontal: 'right' }}
      >
        <Suspense fallback={<Box sx={{ width: 320, height: 336 }} />}>
          <Calendar
            value={date}
            onPick={(picked) => {
              setValue(picked);
              setAnchor(null);
            }}
          />
        </Suspense>
      </Popover>
    </>
  );
}
