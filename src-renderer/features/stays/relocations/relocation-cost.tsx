import { Alert, Box, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { EffectView } from '@renderer/entities/change/effect-view';
import type { RelocationPreview } from '@shared/api/stays/relocations';

export function RelocationCost({
  preview: { leaving, arriving, notes },
}: {
  preview: RelocationPreview;
}): ReactElement {
  return (
    <Stack spacing={2}>
      {Object.entries({ 転院元: leaving, 転院先: arriving }).map(([title, effect]) => (
        <Box key={title}>
          <Typography variant="h3" gutterBottom>
            {title}
          </Typography>
          <EffectView effect={effect} />
        </Box>
      ))}
      <Alert role="note" severity="info" sx={{ whiteSpace: 'pre-line' }}>
        {notes.join('\n')}
      </Alert>
    </Stack>
  );
}
