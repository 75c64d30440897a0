import UploadIcon from '@mui/icons-material/UploadFileOutlined';
import { Alert, Button, Dialog, DialogActions, DialogContent, DialogTitle, Stack } from '@mui/material';
import { useRef, useState, type ChangeEvent, type ReactElement } from 'react';
import { describeFinding, importPaymentFiles, type Finding, type ImportReport } from '@shared/api/imports';
import { call } from '../../platform/api';
import { refreshAll } from '../../platform/queries';
import { toast, toastError } from '../../ui/toast';
import { PaymentFileTable } from './payment-file-table';

interface Checked {
  files: File[];
  report: ImportReport;
}

async function check(chosen: File[]): Promise<Checked> {
  // Copies, so that what is imported is what was checked.
  const files = await Promise.all(
    chosen.map(async (file) => new File([await file.arrayBuffer()], file.name)),
  );
  return {
    files,
    report: (await call(importPaymentFiles, { files, dry_run: true }, { progress: true })).data,
  };
}

const linesOf = (findings: Finding[]): ReactElement[] =>
  findings.map((finding, index) => <div key={index}>{describeFinding(finding)}</div>);

/** Takes files of any payment kind, and shows what they would do before they do it. */
export function ImportPaymentFilesButton({ children }: { children: string }): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const [checked, setChecked] = useState<Checked | null>(null);

  function choose({ target }: ChangeEvent<HTMLInputElement>): void {
    if (target.files?.length) check([...target.files]).then(setChecked, toastError);
    // Or the same file could not be chosen twice.
    target.value = '';
  }

  async function apply(files: File[]): Promise<void> {
    setChecked(null);
    const { data } = await call(importPaymentFiles, { files }, { progress: true });
    refreshAll();
    toast(`${data.payment_files.length}ファイルを取り込みました`);
  }

  return (
    <>
      <Button variant="contained" startIcon={<UploadIcon />} onClick={() => input.current?.click()}>
        {children}
      </Button>
      <input ref={input} type="file" multiple hidden onChange={choose} />
      {checked && (
        <CheckedDialog
          report={checked.report}
          onApply={() => void apply(checked.files).catch(toastError)}
          onClose={() => setChecked(null)}
        />
      )}
    </>
  );
}

interface CheckedDialogProps {
  report: ImportReport;
  onApply: () => void;
  onClose: () => void;
}

function CheckedDialog({
  report: { errors, notices, payment_files },
  onApply,
  onClose,
}: CheckedDialogProps): ReactElement {
  const usable = errors.length === 0 && payment_files.some(({ added }) => added > 0);
  return (
    <Dialog open fullWidth maxWidth="md" onClose={onClose}>
      <DialogTitle>{errors.length > 0 ? 'このファイルは取り込めません' : '取り込む内容'}</DialogTitle>
      <DialogContent>
        <Stack spacing={2}>
          {errors.length > 0 ? (
            <Alert severity="error">{linesOf(errors)}</Alert>
          ) : (
            <PaymentFileTable files={payment_files} />
          )}
          {errors.length === 0 && notices.length > 0 && <Alert severity="warning">{linesOf(notices)}</Alert>}
          {errors.length === 0 && !usable && <Alert severity="info">新しい入金はありません。</Alert>}
        </Stack>
      </DialogContent>
      <DialogActions sx={{ px: 3, pb: 2 }}>
        <Button autoFocus={!usable} onClick={onClose}>
          {usable ? 'キャンセル' : '閉じる'}
        </Button>
        {usable && (
          <Button autoFocus variant="contained" onClick={onApply}>
            取り込む
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}
