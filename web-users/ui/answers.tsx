import { Box } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';

/** Each label above its value, which fits a phone at any text size. A row with no value is left out. */
export function Answers({ items }: { items: Record<string, ReactNode> }): ReactElement {
  return (
    <Box component="dl" sx={{ m: 0, display: 'grid', gap: 1.25, gridTemplateColumns: 'minmax(0, 1fr)' }}>
      {Object.entries(items)
        .filter(([, value]) => value !== false && value !== null && value !== undefined && value !== '')
        .map(([label, value]) => (
          <div key={label}>
            <Box component="dt" sx={{ color: 'text.secondary' }}>
              {label}
            </Box>
            <Box component="dd" sx={{ m: 0, fontWeight: 600, whiteSpace: 'pre-line' }}>
              {value}
            </Box>
          </div>
        ))}
    </Box>
  );
}
