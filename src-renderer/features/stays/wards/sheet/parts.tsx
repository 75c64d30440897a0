import { Box, Button, TextField, ToggleButton, Typography, type ButtonProps } from '@mui/material';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { Input } from '@shared/api/kit/endpoint';
import type { makeChange } from '@shared/api/stays/changes';
import type { Offer } from '@shared/api/stays/contracts';
import type { WardStay } from '@shared/api/stays/ward-board';
import { isFarDate } from '@shared/rules/far-dates';
import { addDays, covers, type IsoDate, type Period } from '@shared/japanese/calendar';
import { nearestDate, parseDate } from '@shared/japanese/dates';
import { formatLongDate } from '@shared/japanese/format';
import { isSecondTap } from '@renderer/ui/repeats';

export type Entry = Input<typeof makeChange>['change'];

export interface PanelProps {
  stay: WardStay;
  customerId: number;
  offer: Offer;
  today: IsoDate;
  date: IsoDate;
  /** The one that a return would end. */
  exclusion?: WardStay['exclusions'][number];
  /** `words` say what was done, as in 「外泊を記録しました」. */
  save: (change: Entry, words: string) => void;
}

export const TARGET = { minHeight: 48, fontSize: 16 } as const;

export function Hint({ children }: { children: ReactNode }): ReactElement {
  return (
    <Typography variant="body2" color="textSecondary">
      {children}
    </Typography>
  );
}

export function Row({ label, children }: { label?: string; children: ReactNode }): ReactElement {
  return (
    <Box
      role={label && 'group'}
      aria-label={label}
      sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}
    >
      {children}
    </Box>
  );
}

/** Saves at once. Every button that does is filled, and no other is. */
export function SaveButton({
  sx,
  onClick,
  ...props
}: Omit<ButtonProps, 'sx'> & { sx?: object }): ReactElement {
  return (
    <Button
      variant="contained"
      onClick={(event) => isSecondTap(event) || onClick?.(event)}
      sx={{ ...TARGET, minWidth: 72, px: 2, ...sx }}
      {...props}
    />
  );
}

interface ChoiceProps {
  selected: boolean;
  disabled?: boolean;
  onSelect: () => void;
  children: ReactNode;
}

export function Choice({ onSelect, ...props }: ChoiceProps): ReactElement {
  return (
    <ToggleButton
      value=""
      color="primary"
      onClick={onSelect}
      sx={{
        ...TARGET,
        minWidth: 56,
        px: 1.75,
        py: 0.5,
        color: 'text.primary',
        borderColor: '#879497',
        '&.Mui-selected': {
          borderColor: 'primary.main',
          boxShadow: 'inset 0 0 0 1px',
          color: 'primary.dark',
        },
      }}
      {...props}
    />
  );
}

interface DayFieldProps {
  label: string;
  value: IsoDate | null;
  within: Period;
  onChange: (date: IsoDate | null) => void;
}

/** The device's own picker, which is the quickest under a finger. A date that is still being typed counts as none. */
export function DayField({ label, value, within, onChange }: DayFieldProps): ReactElement {
  const [typing, setTyping] = useState<string | null>(null);
  return (
    <TextField
      type="date"
      label={label}
      value={typing ?? value ?? ''}
      onChange={({ target }) => {
        setTyping(target.value);
        onChange(parseDate(target.value).ok ? target.value : null);
      }}
      onBlur={() => setTyping(null)}
      slotProps={{
        inputLabel: { shrink: true },
        input: { sx: TARGET },
        htmlInput: { min: within.start_on, max: within.end_on },
      }}
    />
  );
}

const NEAR_DAYS = [
  [-1, '昨日'],
  [0, '今日'],
  [1, '明日'],
] as const;

export function DayChooser({ today, ...field }: DayFieldProps & { today: IsoDate }): ReactElement {
  const { value } = field;
  // On 1/3, 12/28 is last month's.
  const meant = value !== null && isFarDate(value, today) ? nearestDate(value.slice(5), today) : null;
  return (
    <Row label={`${field.label}の選択`}>
      <DayField {...field} />
      {NEAR_DAYS.map(([offset, name]) => {
        const date = addDays(today, offset);
        return (
          <Choice
            key={name}
            selected={date === field.value}
            disabled={!covers(field.within, date)}
            onSelect={() => field.onChange(date)}
          >
            {name}
          </Choice>
        );
      })}
      {meant !== null && meant !== value && covers(field.within, meant) && (
        <Choice selected={false} onSelect={() => field.onChange(meant)}>
          {formatLongDate(meant)}に直す
        </Choice>
      )}
    </Row>
  );
}
