import PrintIcon from '@mui/icons-material/PrintOutlined';
import { Button, type ButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
import type { Endpoint } from '@shared/api/kit/endpoint';
import { fetchFile, type Sent } from '../platform/api';
import { platform } from '../platform/platform';
import { toastError } from './toast';

/** For an endpoint that answers with a PDF. */
export function PrintButton<E extends Endpoint>({
  endpoint,
  input,
  ...button
}: { endpoint: E; input: Sent<E> } & ButtonProps): ReactElement {
  function print(): void {
    fetchFile(endpoint, input)
      .then((file) => platform().print(file))
      .catch(toastError);
  }
  return <Button startIcon={<PrintIcon />} onClick={print} {...button} />;
}
