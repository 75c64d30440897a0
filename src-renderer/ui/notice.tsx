import { Alert, Button, type AlertColor } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import type { Action } from './action-menu';

interface NoticeProps {
  severity?: AlertColor;
  actions: Action[];
  children: ReactNode;
}

/** Something that is waiting on a record, with the ways to deal with it. */
export function Notice({ severity = 'warning', actions, children }: NoticeProps): ReactElement {
  const buttons = actions.map(({ label, run }) => (
    <Button key={label} size="small" color="inherit" variant="outlined" onClick={run} sx={{ ml: 1 }}>
      {label}
    </Button>
  ));
  return (
    <Alert role="status" severity={severity} action={buttons} sx={{ whiteSpace: 'pre-line' }}>
      {children}
    </Alert>
  );
}
