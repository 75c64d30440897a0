import DownloadIcon from '@mui/icons-material/FileDownloadOutlined';
import PrintIcon from '@mui/icons-material/PrintOutlined';
import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { fetchFile } from '@renderer/platform/api';
import { platform } from '@renderer/platform/platform';
import { refreshAll } from '@renderer/platform/queries';
import { toastError } from '@renderer/ui/toast';
import { getPosterPdf } from '@shared/api/masters/price-lists';

interface PrintButtonsProps {
  endpoint: typeof getPosterPdf;
  customerId: number;
  noun: string;
  primary?: boolean;
  disabled?: boolean;
}

export function PrintButtons({
  endpoint,
  customerId,
  noun,
  primary,
  disabled,
}: PrintButtonsProps): ReactElement {
  function fetchTo(action: 'print' | 'save'): void {
    // The set-up checklist counts a poster once it has been fetched.
    void fetchFile(endpoint, { id: customerId })
      .then<unknown>((file) => platform()[action](file))
      .catch(toastError)
      .finally(refreshAll);
  }
  return (
    <>
      <Button startIcon={<DownloadIcon />} disabled={disabled} onClick={() => fetchTo('save')}>
        PDFを保存
      </Button>
      <Button
        variant={primary ? 'contained' : 'outlined'}
        startIcon={<PrintIcon />}
        disabled={disabled}
        onClick={() => fetchTo('print')}
      >
        {noun}を印刷
      </Button>
    </>
  );
}
