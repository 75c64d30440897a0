import type { ReactElement } from 'react';
import { getReminderPdf } from '@shared/api/collection/arrears';
import { DownloadButton } from '@renderer/ui/download-button';

/** Saves a letter as it was sent or, given their number, all that were made with it. */
export function LetterButton({ id, runSize }: { id: number; runSize?: number }): ReactElement {
  return (
    <DownloadButton size="small" endpoint={getReminderPdf} input={{ id, whole_run: runSize !== undefined }}>
      {runSize === undefined ? '督促状' : `同時作成の${runSize}件`}
    </DownloadButton>
  );
}
