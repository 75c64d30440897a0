import DownloadIcon from '@mui/icons-material/FileDownloadOutlined';
import { Button, type ButtonProps } from '@mui/material';
import { useRef, type ReactElement } from 'react';
import type { Endpoint } from '@shared/api/kit/endpoint';
import { fetchFile, type Sent } from '../platform/api';
import { platform } from '../platform/platform';
import { toastError } from './toast';
import { stopsAtUnpicked } from './unpicked';

export function DownloadButton<E extends Endpoint>({
  endpoint,
  input,
  onFetched,
  ...button
}: { endpoint: E; input: Sent<E>; onFetched?: () => void } & ButtonProps): ReactElement {
  // A double tap must not issue a receipt twice.
  const fetching = useRef(false);
  function download(): void {
    if (fetching.current || stopsAtUnpicked()) return;
    fetching.current = true;
    fetchFile(endpoint, input)
      .finally(() => (fetching.current = false))
      .then((file) => {
        onFetched?.();
        return platform().save(file);
      })
      .catch(toastError);
  }
  return <Button startIcon={<DownloadIcon />} onClick={download} {...button} />;
}
