import { Box } from '@mui/material';
import type { ReactElement } from 'react';

const ONE_LINE = {
  maxWidth: { xs: 128, md: 184 },
  overflow: 'hidden',
  textOverflow: 'ellipsis',
  whiteSpace: 'nowrap',
} as const;

/** A name in a dense table, with a smaller line under it. A long one is cut short rather than wrapped. */
export function CellText({ text, under }: { text: string | null; under?: string | null }): ReactElement {
  return (
    <>
      <Box title={text ?? undefined} sx={ONE_LINE}>
        {text}
      </Box>
      {under && (
        <Box sx={{ ...ONE_LINE, fontSize: 12, lineHeight: 1.2, color: 'text.secondary' }}>{under}</Box>
      )}
    </>
  );
}
