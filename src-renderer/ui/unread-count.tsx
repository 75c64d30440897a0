import { Box } from '@mui/material';
import type { ReactElement } from 'react';

/** Nothing at zero. It takes the size of the text around it. */
export function UnreadCount({ count = 0 }: { count?: number }): ReactElement | null {
  if (count === 0) return null;
  return (
    <Box
      component="span"
      role="img"
      aria-label={`未読${count}件`}
      sx={{
        flex: 'none',
        display: 'inline-block',
        minWidth: '1.5em',
        px: '0.4em',
        borderRadius: '0.75em',
        lineHeight: 1.5,
        fontWeight: 700,
        textAlign: 'center',
        whiteSpace: 'nowrap',
        color: 'common.white',
        bgcolor: 'error.main',
      }}
    >
      {count > 99 ? '99+' : count}
    </Box>
  );
}
