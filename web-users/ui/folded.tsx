import { Box, Stack } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';

/** What is seldom wanted, behind one tap. */
export function Folded({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <details>
      <Box component="summary" sx={{ py: '10px', color: 'primary.main', fontWeight: 600, cursor: 'pointer' }}>
        {label}
      </Box>
      <Stack spacing={2} useFlexGap sx={{ pt: 1 }}>
        {children}
      </Stack>
    </details>
  );
}
