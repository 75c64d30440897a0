import { Box, Button, Dialog, DialogActions, DialogTitle } from '@mui/material';
import { useEffect, useState, type ReactNode } from 'react';
import type { Endpoint } from '@shared/api/kit/endpoint';
import { fetchFile, type Sent } from '../platform/api';
import { platform } from '../platform/platform';
import { toastError } from './toast';

type Show = <E extends Endpoint>(endpoint: E, input: Sent<E>) => void;

/** Shows a PDF before it is printed. Render the second value. */
export function usePaper(): [Show, ReactNode] {
  const [shown, setShown] = useState<{ file: File; url: string } | null>(null);
  useEffect(() => (shown ? () => URL.revokeObjectURL(shown.url) : undefined), [shown]);
  const show: Show = (endpoint, input) => {
    fetchFile(endpoint, input).then((file) => setShown({ file, url: URL.createObjectURL(file) }), toastError);
  };

  return [
    show,
    shown && (
      <Dialog open fullWidth maxWidth="md" onClose={() => setShown(null)}>
        <DialogTitle>{shown.file.name}</DialogTitle>
        <Box
          component="iframe"
          title={shown.file.name}
          // The viewer's own save and print buttons would go round the platform's.
          src={`${shown.url}#toolbar=0&navpanes=0`}
          sx={{ height: '80vh', border: 0 }}
        />
        <DialogActions>
          <Button onClick={() => setShown(null)}>閉じる</Button>
          <Button onClick={() => void platform().save(shown.file).catch(toastError)}>保存</Button>
          <Button
            autoFocus
            variant="contained"
            onClick={() => void platform().print(shown.file).catch(toastError)}
          >
            印刷
          </Button>
        </DialogActions>
      </Dialog>
    ),
  ];
}
