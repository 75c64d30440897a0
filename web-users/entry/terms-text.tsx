import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Folded } from '../ui/folded';

export function TermsText({ body }: { body: string }): ReactElement {
  return (
    <Folded label="利用規約を読む">
      <Typography sx={{ whiteSpace: 'pre-line' }}>{body}</Typography>
    </Folded>
  );
}
