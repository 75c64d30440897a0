import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';

export function TermsText({ body }: { body: string }): ReactElement {
  return (
    <details>
      <Box component="summary" sx={{ py: '10px', color: 'primary.main', fontWeight: 600, cursor: 'pointer' }}>
        利用規約を読む
      </Box>
      <Typography sx={{ whiteSpace: 'pre-line' }}>{body}</Typography>
    </details>
  );
}
