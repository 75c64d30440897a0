import UploadIcon from '@mui/icons-material/UploadFileOutlined';
import { Alert, Button, Dialog, DialogActions, DialogContent, DialogTitle, Stack } from '@mui/material';
import { useRef, type ChangeEvent, type ReactElement } from 'react';
import { SheetKind } from '@shared/api/imports/mappings';
import {
  describeFinding,
  importPaymentFiles,
  type Finding,
  type ImportReport,
} from '@shared/api/imports/imports';
import { call } from '../../platform/api';
import { refreshAll } from '../../platform/queries';
import { toast } from '../../ui/toast';
import { EffectTable } from '../import/effect-table';
import { MappingStep } from '../import/mapping-step';
import { useFiles, type Chosen, type Files } from '../import/use-files';
import { PaymentFileTable } from './payment-file-table';

async function check(chosen: Chosen): Promise<ImportReport> {
  return (await call(importPaymentFiles, { ...chosen, dry_run: true }, { progress: true })).data;
}

async function apply(chosen: Chosen): Promise<ImportReport> {
  const { data } = await call(importPaymentFiles, chosen, { progress: true });
  refreshAll();
  toast(`${data.payment_files.length}ファイルを取り込みました`);
  return data;
}

const linesOf = (findings: Finding[]): ReactElement[] =>
  findings.map((finding, index) => <div key={index}>{describeFinding(finding)}</div>);

/** Takes files of any payment kind, and shows what they would do before they do it. */
export function ImportPaymentFilesButton({ children }: { children: string }): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const files = useFiles(check);

  function choose({ target }: ChangeEvent<HTMLInputElement>): void {
    if (target.files?.length) files.add([...target.files]);
    // Or the same file could not be chosen twice.
    target.value = '';
  }

  return (
    <>
      <Button variant="contained" startIcon={<UploadIcon />} onClick={() => input.current?.click()}>
        {children}
      </Button>
      <input ref={input} type="file" multiple hidden onChange={choose} />
      {(files.files.length > 0 || files.failure) && <CheckedDialog {...files} />}
    </>
  );
}

function CheckedDialog({
  result,
  failure,
  busy,
  answering,
  clear,
  finish,
}: Files<ImportReport>): ReactElement {
  const passed = result?.error_count === 0 ? result : undefined;
  const usable = passed?.payment_files.some(({ added }) => added > 0) ?? false;
  const asks = result?.sheets.some((sheet) => sheet.asks);
  return (
    <Dialog open fullWidth maxWidth="md" onClose={clear}>
      <DialogTitle>
        {passed ? '取り込む内容' : asks ? 'ファイルの読み方を確認' : 'このファイルは取り込めません'}
      </DialogTitle>
      <DialogContent>
        <Stack spacing={2}>
          {failure && <Alert severity="error">{failure}</Alert>}
          {result && !passed && <Alert severity="error">{linesOf(result.errors)}</Alert>}
          {passed && usable && <EffectTable effect={passed.effect} />}
          {passed && <PaymentFileTable files={passed.payment_files} />}
          {passed && passed.notices.length > 0 && <Alert severity="warning">{linesOf(passed.notices)}</Alert>}
          {passed && !usable && <Alert severity="info">新しい入金はありません。</Alert>}
          <MappingStep sheets={result?.sheets ?? []} kinds={[SheetKind.statement]} answering={answering} />
        </Stack>
      </DialogContent>
      <DialogActions sx={{ px: 3, pb: 2 }}>
        <Button autoFocus={!usable} onClick={clear}>
          {usable || asks ? 'キャンセル' : '閉じる'}
        </Button>
        {usable && !answering.isEdited && (
          <Button autoFocus variant="contained" disabled={busy} onClick={() => finish(apply)}>
            取り込む
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}
