import { Alert, type AlertProps } from '@mui/material';
import type { ReactElement } from 'react';

/** Tinted text that belongs to the page, so a screen reader does not break in with it. */
export function Note(props: Pick<AlertProps, 'severity' | 'children'>): ReactElement {
  return <Alert severity="info" role="note" icon={false} sx={{ whiteSpace: 'pre-line' }} {...props} />;
}
