import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { formatYen, formatYenChange } from '@shared/japanese/format';

/** An amount that never wraps, red when negative. `change` gives a positive one its plus. */
export function Yen({ amount, change }: { amount: number; change?: boolean }): ReactElement {
  return (
    <Box component="span" sx={{ whiteSpace: 'nowrap', color: amount < 0 ? 'error.main' : undefined }}>
      {change ? formatYenChange(amount) : formatYen(amount)}
    </Box>
  );
}
