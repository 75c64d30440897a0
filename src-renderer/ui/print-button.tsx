import PrintIcon from '@mui/icons-material/PrintOutlined';
import { Button, type ButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
import type { Endpoint } from '@shared/api/kit/endpoint';
import { fetchFile, type Sent } from '../platform/api';
import { platform } from '../platform/platform';
import { toastError } from './toast';
import { stopsAtUnpicked } from './unpicked';

/** For an endpoint that answers with a PDF. */
export function fetchTo<E extends Endpoint>(action: 'print' | 'save', endpoint: E, input: Sent<E>): void {
  if (stopsAtUnpicked()) return;
  fetchFile(endpoint, input)
    .then<unknown>((file) => platform()[action](file))
    .catch(toastError);
}

export function PrintButton<E extends Endpoint>({
  endpoint,
  input,
  ...button
}: { endpoint: E; input: Sent<E> } & ButtonProps): ReactElement {
  return <Button startIcon={<PrintIcon />} onClick={() => fetchTo('print', endpoint, input)} {...button} />;
}
