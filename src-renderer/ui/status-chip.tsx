import { Chip } from '@mui/material';
import { alpha } from '@mui/material/styles';
import type { ReactElement } from 'react';

export type Tone = 'neutral' | 'info' | 'success' | 'warning' | 'error';

export function StatusChip({ label, tone = 'neutral' }: { label: string; tone?: Tone }): ReactElement {
  return (
    <Chip
      component="span"
      label={label}
      sx={({ palette }) => {
        const color = tone === 'neutral' ? palette.text.secondary : palette[tone].main;
        return { color, bgcolor: alpha(color, 0.09), fontWeight: 600, borderRadius: 1, height: 22 };
      }}
    />
  );
}
