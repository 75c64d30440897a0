import { Box, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';

/** The few numbers that a page is about, large, each with its label and perhaps a note. */
export function Figures({
  items,
}: {
  items: Record<string, { value: ReactNode; note?: ReactNode }>;
}): ReactElement {
  return (
    <Box component="dl" sx={{ m: 0, display: 'flex', flexWrap: 'wrap', columnGap: 7, rowGap: 2 }}>
      {Object.entries(items).map(([label, { value, note }]) => (
        <div key={label}>
          <Typography component="dt" variant="body2" color="textSecondary">
            {label}
          </Typography>
          <Box component="dd" sx={{ m: 0 }}>
            <Box sx={{ fontSize: '1.5rem', fontWeight: 700, lineHeight: 1.4 }}>{value}</Box>
            <Typography component="div" variant="caption" color="textSecondary">
              {note}
            </Typography>
          </Box>
        </div>
      ))}
    </Box>
  );
}
