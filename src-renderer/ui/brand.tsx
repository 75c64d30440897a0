import { Box } from '@mui/material';
import type { ReactElement } from 'react';

/** A sun over the horizon: 日和 is fine weather. */
export function Brand({ size = 28 }: { size?: number }): ReactElement {
  return (
    <Box
      component="span"
      sx={{
        display: 'inline-flex',
        alignItems: 'center',
        gap: 1,
        fontWeight: 700,
        fontSize: size * 0.7,
        color: 'primary.dark',
        whiteSpace: 'nowrap',
      }}
    >
      <svg width={size} height={size} viewBox="0 0 32 32" aria-hidden>
        <rect width="32" height="32" rx="8" fill="#14666b" />
        <path d="M8 19a8 8 0 0 1 16 0z" fill="#f6c35b" />
        <path d="M6 22.5h20M11 26h10" stroke="#fff" strokeWidth="1.8" strokeLinecap="round" />
      </svg>
      Hiyori
    </Box>
  );
}
