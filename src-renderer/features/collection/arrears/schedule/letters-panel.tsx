import { Button, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { MAX_REMINDERS } from '@shared/api/collection/arrears';
import {
  getLettersCsv,
  getLettersPdf,
  reportLetters,
  takeLetters,
  type LetterFile,
  type ScheduleStatus,
} from '@shared/api/collection/reminder-schedule';
import { LetterFileState, LetterForm } from '@shared/enums/arrears';
import { formatInstant, formatNumber } from '@shared/japanese/format';
import { call, fetchFile } from '@renderer/platform/api';
import { platform } from '@renderer/platform/platform';
import { refreshAll } from '@renderer/platform/queries';
import { confirm } from '@renderer/ui/confirm';
import { DataTable } from '@renderer/ui/data-table';
import { Section } from '@renderer/ui/page';
import { StatusChip, type Tone } from '@renderer/ui/status-chip';
import { toast, toastError } from '@renderer/ui/toast';

const TONES: Record<LetterFileState, Tone> = { unconfirmed: 'warning', output: 'success', lost: 'neutral' };

/** Whatever breaks before the report leaves the file unconfirmed, and the table then asks. */
async function output(form: LetterForm): Promise<void> {
  const { id, count } = (await call(takeLetters, { form })).data;
  if (id === null) {
    toast('入金や保留があったため、いま送る督促状はありません。');
    return;
  }
  const file = await fetchFile(form === LetterForm.pdf ? getLettersPdf : getLettersCsv, { id });
  const is_output = await platform().save(file);
  await call(reportLetters, { id, is_output });
  if (is_output) toast(`${formatNumber(count)}件を保存しました。今日中に発送してください。`);
}

async function answer({ id, count }: LetterFile, is_output: boolean): Promise<void> {
  const body = `${formatNumber(count)}件を送らなかったことにし、最新の金額で作り直せるようにします。保存したファイルや印刷した用紙があれば、二重に発送しないよう捨ててください。`;
  if (is_output || (await confirm({ title: '印刷待ちに戻しますか？', body, action: '戻す' })))
    await call(reportLetters, { id, is_output });
}

export function LettersPanel({
  status: { counts, files, restored },
}: {
  status: ScheduleStatus;
}): ReactElement | null {
  const [busy, setBusy] = useState(false);
  const waiting = restored ? 0 : counts.to_print;
  if (waiting === 0 && files.length === 0) return null;

  const button = (label: string, work: () => Promise<void>, variant?: 'contained'): ReactElement => (
    <Button
      size="small"
      variant={variant}
      disabled={busy}
      onClick={() => {
        setBusy(true);
        void work()
          .catch(toastError)
          .finally(() => {
            setBusy(false);
            refreshAll();
          });
      }}
    >
      {label}
    </Button>
  );

  return (
    <Section
      flush
      title="督促状の出力"
      actions={
        waiting > 0 && (
          <>
            {button(LetterForm.labelOf(LetterForm.csv), () => output(LetterForm.csv))}
            {button(
              `${waiting > MAX_REMINDERS ? `先頭の${MAX_REMINDERS}` : waiting}件をPDFで保存`,
              () => output(LetterForm.pdf),
              'contained',
            )}
          </>
        )
      }
    >
      {files.some(({ state }) => state === LetterFileState.unconfirmed) && (
        <Typography variant="body2" color="warning" sx={{ px: 2, pb: 1 }}>
          出力できたかどうか分からないファイルがあります。ほかの人が出力している途中でなければ、保存先を確かめて答えてください。
        </Typography>
      )}
      <DataTable
        label="最近の出力"
        rows={files}
        empty="金額と払込票は、保存するときの残高で作ります。保存するまでは、督促したことになりません。"
        columns={[
          { label: '日時', nowrap: true, cell: (file) => formatInstant(file.made_at) },
          { label: '形式', cell: (file) => LetterForm.labelOf(file.form) },
          { label: '件数', align: 'right', cell: (file) => `${formatNumber(file.count)}件` },
          { label: '担当者', cell: (file) => file.made_by },
          {
            label: '状況',
            cell: ({ state }) => <StatusChip label={LetterFileState.labelOf(state)} tone={TONES[state]} />,
          },
          {
            label: '操作',
            nowrap: true,
            cell: (file) => (
              <>
                {file.state === LetterFileState.unconfirmed &&
                  button('出力できている', () => answer(file, true))}
                {file.state !== LetterFileState.lost && button('印刷待ちに戻す', () => answer(file, false))}
              </>
            ),
          },
        ]}
      />
    </Section>
  );
}
