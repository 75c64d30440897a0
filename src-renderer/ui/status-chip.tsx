import { Chip } from '@mui/material';
import { alpha } from '@mui/material/styles';
import type { ReactElement } from 'react';

export type Tone = 'neutral' | 'info' | 'success' | 'warning' | 'error';

/** A longer label may be cut short by its column, so it is also shown on hover. */
const SHORT = 12;

export function StatusChip({ label, tone = 'neutral' }: { label: string; tone?: Tone }): ReactElement {
  return (
    <Chip
      component="span"
      label={label}
      title={label.length > SHORT ? label : undefined}
      sx={({ palette }) => {
        const color = tone === 'neutral' ? palette.text.secondary : palette[tone].main;
        return { color, bgcolor: alpha(color, 0.09), fontWeight: 600, borderRadius: 1, height: 22 };
      }}
    />
  );
}
