import { Box } from '@mui/material';
import { Fragment, type ReactElement, type ReactNode } from 'react';

/** Labelled values. Null shows as a dash, and `false` leaves its row out. */
export function Facts({ items }: { items: Record<string, ReactNode> }): ReactElement {
  return (
    <Box
      component="dl"
      sx={{
        m: 0,
        display: 'grid',
        gridTemplateColumns: 'max-content 1fr',
        columnGap: 2,
        rowGap: 0.75,
        typography: 'body2',
      }}
    >
      {Object.entries(items)
        .filter(([, value]) => value !== false)
        .map(([label, value]) => (
          <Fragment key={label}>
            <Box component="dt" sx={{ color: 'text.secondary' }}>
              {label}
            </Box>
            <Box component="dd" sx={{ m: 0, minWidth: 0, whiteSpace: 'pre-line' }}>
              {value ?? '—'}
            </Box>
          </Fragment>
        ))}
    </Box>
  );
}
