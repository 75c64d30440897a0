import { Box, CircularProgress, Paper, Typography } from '@mui/material';
import { useId, type ReactElement } from 'react';
import { formatNumber } from '@shared/japanese/format';
import { useActivity } from '../platform/activity';
import { usePressingOutside } from './use-pressing';

// Most answers come sooner than this, and a page that flashed at each would tire the eyes.
const APPEAR_AFTER_MS = 250;

export function LoadingOverlay(): ReactElement | null {
  const { pending, progress } = useActivity();
  const id = useId();
  const pressing = usePressingOutside(id);
  if (pending === 0) return null;
  return (
    <Box
      id={id}
      role="status"
      sx={{
        position: 'fixed',
        inset: 0,
        zIndex: 'snackbar',
        // Rising under a finger that is already down, it would take the release and the tap would be lost.
        pointerEvents: pressing ? 'none' : 'auto',
        display: 'grid',
        placeItems: 'center',
        bgcolor: 'rgb(255 255 255 / 55%)',
        '@keyframes appear': { from: { opacity: 0, visibility: 'hidden' } },
        animation: `appear 150ms ${APPEAR_AFTER_MS}ms backwards`,
      }}
    >
      {progress && progress.total > 0 ? (
        <Paper elevation={4} sx={{ p: 3, width: 360, maxWidth: '90vw' }}>
          <Typography variant="body2" gutterBottom>
            {progress.label}（{formatNumber(progress.done)} / {formatNumber(progress.total)}）
          </Typography>
          {/* The browser's own, since families load this file too and never see it. */}
          <Box
            component="progress"
            aria-label={progress.label}
            value={progress.done}
            max={progress.total}
            sx={{ display: 'block', width: '100%', accentColor: ({ palette }) => palette.primary.main }}
          />
        </Paper>
      ) : (
        <CircularProgress aria-label="読み込み中" />
      )}
    </Box>
  );
}
