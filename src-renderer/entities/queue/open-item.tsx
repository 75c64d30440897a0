import { Box, Card, Stack, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { KeyBar, type KeyAction } from './key-bar';

interface OpenItemProps {
  /** Names the region for a screen reader. */
  label: string;
  title: string;
  badges: ReactNode;
  actions: (KeyAction | false)[];
  children: ReactNode;
}

/** The right-hand side of a queue. */
export function OpenItem({ label, title, badges, actions, children }: OpenItemProps): ReactElement {
  return (
    <Card component="section" aria-label={label}>
      <Stack spacing={1.25} sx={{ p: 2, borderBottom: 1, borderColor: 'divider' }}>
        <Box sx={{ display: 'flex', alignItems: 'center', flexWrap: 'wrap', gap: 1.5 }}>
          <Typography variant="h2" sx={{ fontSize: 18 }}>
            {title}
          </Typography>
          {badges}
        </Box>
        <KeyBar actions={actions} />
      </Stack>
      <Stack spacing={2} useFlexGap sx={{ p: 2 }}>
        {children}
      </Stack>
    </Card>
  );
}

export function Part({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <Box sx={{ minWidth: 0 }}>
      <Typography variant="h3" gutterBottom>
        {title}
      </Typography>
      {children}
    </Box>
  );
}
