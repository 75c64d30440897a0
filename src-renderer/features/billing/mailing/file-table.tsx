import { Box, Button } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { fetchPrintFile, type PrintFile } from '@shared/api/mailing';
import { unique } from '@shared/collections';
import { formatDate, formatInstant, formatNumber, formatPostalCode } from '@shared/japanese/format';
import { fetchFile } from '@renderer/platform/api';
import { platform } from '@renderer/platform/platform';
import { refreshAll } from '@renderer/platform/queries';
import { confirm } from '@renderer/ui/confirm';
import { DataTable } from '@renderer/ui/data-table';
import { Section } from '@renderer/ui/page';
import { StatusChip } from '@renderer/ui/status-chip';
import { toastError } from '@renderer/ui/toast';
import type { PrintRun } from '../types';
import { FileSentDialog, RunSentDialog } from './sent-dialogs';

async function output({ id, number, fetched_at }: PrintFile, how: 'save' | 'print'): Promise<void> {
  if (fetched_at !== null) {
    const body = `${formatInstant(fetched_at)}に出力済みです。二重に発送しないよう、ご注意ください。`;
    if (!(await confirm({ title: `No.${number}を再出力しますか？`, body, action: '再出力する' }))) return;
  }
  try {
    await platform()[how](await fetchFile(fetchPrintFile, { id }).finally(refreshAll));
  } catch (error) {
    toastError(error);
  }
}

const canBeSent = (file: PrintFile): boolean => file.fetched_at !== null && file.invoice_count > 0;

function statusOf(file: PrintFile): ReactElement {
  if (file.fetched_at === null) return <StatusChip label="未出力" tone="warning" />;
  if (file.invoice_count === 0) return <StatusChip label="対象なし" />;
  return file.sent_on === null ? (
    <StatusChip label="出力済み" tone="info" />
  ) : (
    <StatusChip label="発送済み" tone="success" />
  );
}

export function FileTable({ run: { month, files } }: { run: PrintRun }): ReactElement {
  const [dating, setDating] = useState<PrintFile | 'all' | null>(null);
  const next = files.find(({ fetched_at }) => fetched_at === null);
  const unsent = files.filter((file) => canBeSent(file) && file.sent_on === null).length;
  const close = (): void => setDating(null);

  return (
    <Section
      flush
      title="印刷ファイル"
      actions={
        <>
          {unsent > 0 && (
            <Button variant="outlined" onClick={() => setDating('all')}>
              発送日をまとめて登録
            </Button>
          )}
          {next && (
            <Button variant="outlined" onClick={() => void output(next, 'save')}>
              次のファイル（No.{next.number}）を保存
            </Button>
          )}
        </>
      }
    >
      <Box sx={{ '& .MuiTableContainer-root': { maxHeight: 480 } }}>
        <DataTable
          label="印刷ファイル"
          rows={files}
          columns={[
            {
              label: 'ファイル',
              nowrap: true,
              cell: ({ number, run }) => `No.${number}${run > 1 ? '（追加分）' : ''}`,
            },
            {
              label: '郵便番号',
              cell: (file) =>
                unique([file.first_postal_code, file.last_postal_code])
                  .map((code) => (code === null ? 'なし' : formatPostalCode(code)))
                  .join(' 〜 '),
            },
            { label: '請求書', align: 'right', cell: (file) => `${formatNumber(file.invoice_count)}件` },
            { label: '封筒', align: 'right', cell: (file) => `${formatNumber(file.envelope_count)}通` },
            {
              label: '用紙',
              align: 'right',
              cell: ({ sheet_count }) => (sheet_count === null ? '—' : `${formatNumber(sheet_count)}枚`),
            },
            { label: '状態', cell: statusOf },
            {
              label: '出力日時',
              cell: ({ fetched_at, fetch_count }) =>
                fetched_at === null
                  ? '—'
                  : `${formatInstant(fetched_at)}${fetch_count > 1 ? `（${fetch_count}回目）` : ''}`,
            },
            { label: '発送日', cell: ({ sent_on }) => (sent_on === null ? '—' : formatDate(sent_on)) },
            {
              label: '操作',
              align: 'right',
              nowrap: true,
              cell(file) {
                const button = (label: string, run: () => unknown): ReactElement => (
                  <Button size="small" aria-label={`${label} No.${file.number}`} onClick={() => void run()}>
                    {label}
                  </Button>
                );
                return (
                  <>
                    {canBeSent(file) &&
                      button(file.sent_on === null ? '発送日を登録' : '発送日を訂正', () => setDating(file))}
                    {button('保存', () => output(file, 'save'))}
                    {button('印刷', () => output(file, 'print'))}
                  </>
                );
              },
            },
          ]}
        />
      </Box>
      {dating === 'all' && <RunSentDialog month={month} count={unsent} onClose={close} />}
      {dating !== null && dating !== 'all' && <FileSentDialog file={dating} onClose={close} />}
    </Section>
  );
}
