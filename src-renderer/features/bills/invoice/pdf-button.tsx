import PdfIcon from '@mui/icons-material/PictureAsPdfOutlined';
import { Box, Button, Dialog, DialogActions, DialogTitle } from '@mui/material';
import { useEffect, useState, type ReactElement } from 'react';
import { getInvoicePdf } from '@shared/api/bills';
import { fetchFile } from '@renderer/platform/api';
import { platform } from '@renderer/platform/platform';
import { toastError } from '@renderer/ui/toast';

export function PdfButton({ id }: { id: number }): ReactElement {
  const [shown, setShown] = useState<{ file: File; url: string } | null>(null);
  useEffect(() => (shown ? () => URL.revokeObjectURL(shown.url) : undefined), [shown]);

  function show(): void {
    fetchFile(getInvoicePdf, { id }).then(
      (file) => setShown({ file, url: URL.createObjectURL(file) }),
      toastError,
    );
  }
  return (
    <>
      <Button variant="outlined" startIcon={<PdfIcon />} onClick={show}>
        PDFを表示
      </Button>
      {shown && (
        <Dialog open fullWidth maxWidth="md" onClose={() => setShown(null)}>
          <DialogTitle>{shown.file.name}</DialogTitle>
          <Box
            component="iframe"
            title="請求書のPDF"
            // The viewer's own save and print buttons would go round the platform's.
            src={`${shown.url}#toolbar=0&navpanes=0`}
            sx={{ height: '80vh', border: 0 }}
          />
          <DialogActions>
            <Button onClick={() => setShown(null)}>閉じる</Button>
            <Button variant="contained" onClick={() => void platform().print(shown.file).catch(toastError)}>
              印刷
            </Button>
          </DialogActions>
        </Dialog>
      )}
    </>
  );
}
