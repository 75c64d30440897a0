import PdfIcon from '@mui/icons-material/PictureAsPdfOutlined';
import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { getInvoicePdf } from '@shared/api/billing/invoices';
import { usePaper } from '@renderer/ui/use-paper';

export function PdfButton({ id }: { id: number }): ReactElement {
  const [show, paper] = usePaper();
  return (
    <>
      <Button variant="outlined" startIcon={<PdfIcon />} onClick={() => show(getInvoicePdf, { id })}>
        PDFを表示
      </Button>
      {paper}
    </>
  );
}
