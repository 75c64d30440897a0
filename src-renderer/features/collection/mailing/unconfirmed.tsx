import { Alert, Button, Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { reportPrintResult, type PrintFile } from '@shared/api/collection/mailing';
import { present } from '@shared/kit/collections';
import { call } from '@renderer/platform/api';
import { refreshAll } from '@renderer/platform/queries';
import { confirm } from '@renderer/ui/confirm';
import { isSecondTap } from '@renderer/ui/repeats';
import { toastError } from '@renderer/ui/toast';
import type { PrintRun } from './print-run';

const numbersOf = (files: PrintFile[]): string => files.map(({ number }) => `No.${number}`).join('、');

export async function answerFor(files: PrintFile[], is_output: boolean): Promise<void> {
  const question = {
    title: '未出力に戻しますか？',
    body: `${numbersOf(files)} を、次の出力に含めます。途中まで印刷された用紙があれば、二重に発送しないよう捨ててください。`,
    action: '未出力に戻す',
  };
  if (!is_output && !(await confirm(question))) return;
  try {
    for (const { id, claim } of files)
      await call(reportPrintResult, { id, claim: present(claim), is_output });
  } catch (error) {
    toastError(error);
  }
  refreshAll();
}

/** Asks what only the person can see: whether these files came out. */
export function Unconfirmed({ run }: { run: PrintRun }): ReactElement | null {
  const files = run.files.filter((file) => file.claim !== null);
  if (files.length === 0) return null;
  const all = files.length > 1 ? 'すべて' : '';
  return (
    <Alert severity="warning" role="note">
      {numbersOf(files)}{' '}
      は、出力できたかどうかが分かりません。ほかの人が出力している途中でなければ、プリンターか保存先を確かめて答えてください。
      <Stack direction="row" spacing={1} sx={{ mt: 1 }}>
        <Button
          variant="outlined"
          size="small"
          onClick={(event) => isSecondTap(event) || void answerFor(files, true)}
        >
          {all}出力できている
        </Button>
        <Button variant="outlined" size="small" onClick={() => void answerFor(files, false)}>
          {all}出力できていない
        </Button>
      </Stack>
    </Alert>
  );
}
