import { Card, Typography } from '@mui/material';
import type { ReactElement } from 'react';

export function Blank({ children }: { children: string }): ReactElement {
  return (
    <Card>
      <Typography variant="body2" color="textSecondary" sx={{ py: 6, textAlign: 'center' }}>
        {children}
      </Typography>
    </Card>
  );
}
