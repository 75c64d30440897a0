import { Box, Button } from '@mui/material';
import { useState, type ReactElement } from 'react';
import type { PrintFile } from '@shared/api/collection/mailing';
import { sum, unique } from '@shared/kit/collections';
import { formatDate, formatInstant, formatNumber, formatPostalCode } from '@shared/japanese/format';
import { DELIVERED, undelivered } from '@shared/protocol/delivery';
import { platform, type Destination } from '@renderer/platform/platform';
import { confirm } from '@renderer/ui/confirm';
import { DataTable } from '@renderer/ui/data-table';
import { Section } from '@renderer/ui/page';
import { isSecondTap } from '@renderer/ui/repeats';
import { StatusChip } from '@renderer/ui/status-chip';
import type { PrintRun } from './print-run';
import { FileSentDialog, RunSentDialog } from './sent-dialogs';
import { answerFor } from './unconfirmed';
import type { Output } from './use-output';

async function reprint({ number }: PrintFile, fetchedAt: string, putOut: () => void): Promise<void> {
  const body = `${formatInstant(fetchedAt)}に出力済みです。二重に発送しないよう、ご注意ください。`;
  if (await confirm({ title: `No.${number}を再出力しますか？`, body, action: '再出力する' })) putOut();
}

const ONE_FILE: Destination = {
  name: 'ファイル',
  send: async (file) => ((await platform().save(file)) ? DELIVERED : undelivered(null)),
};

const canBeSent = (file: PrintFile): boolean =>
  file.fetched_at !== null && file.claim === null && file.invoice_count > 0;

function statusOf(file: PrintFile): ReactElement {
  if (file.claim !== null) return <StatusChip label="要確認" tone="error" />;
  if (file.fetched_at === null) return <StatusChip label="未出力" tone="warning" />;
  if (file.invoice_count === 0) return <StatusChip label="対象なし" />;
  return file.sent_on === null ? (
    <StatusChip label="出力済み" tone="info" />
  ) : (
    <StatusChip label="発送済み" tone="success" />
  );
}

export function FileTable({
  run: { month, files },
  output,
}: {
  run: PrintRun;
  output: Output;
}): ReactElement {
  const [dating, setDating] = useState<PrintFile | 'all' | null>(null);
  const waiting = files.filter(({ fetched_at }) => fetched_at === null);
  const [next] = waiting;
  // An open question is answered first, so that the paper stays in order.
  const isHeld = files.some((file) => file.claim !== null);
  const rest = waiting.length < files.length ? '残りを' : '';
  const unsent = files.filter((file) => canBeSent(file) && file.sent_on === null).length;
  const close = (): void => setDating(null);
  const save = (file: PrintFile): void => output([file], '保存', () => Promise.resolve(ONE_FILE));
  const print = (some: PrintFile[]): void =>
    output(some, '印刷', () =>
      platform().choosePrinter(
        `印刷ファイル ${some.length}個（請求書 ${formatNumber(sum(some, (file) => file.invoice_count))}件）`,
      ),
    );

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
            <>
              <Button
                variant="outlined"
                disabled={isHeld}
                onClick={() => output(waiting, '保存', platform().chooseFolder)}
              >
                {rest}まとめて保存
              </Button>
              <Button
                variant="contained"
                disabled={isHeld}
                onClick={() => print(platform().printsUnattended ? waiting : [next])}
              >
                {platform().printsUnattended
                  ? `${rest}まとめて印刷`
                  : `次のファイル（No.${next.number}）を印刷`}
              </Button>
            </>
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
                  <Button
                    size="small"
                    aria-label={`${label} No.${file.number}`}
                    onClick={(event) => isSecondTap(event) || void run()}
                  >
                    {label}
                  </Button>
                );
                const { fetched_at } = file;
                if (file.claim !== null) {
                  return (
                    <>
                      {button('出力済みにする', () => answerFor([file], true))}
                      {button('未出力に戻す', () => answerFor([file], false))}
                    </>
                  );
                }
                if (fetched_at === null) {
                  return (
                    <>
                      {button('保存', () => save(file))}
                      {button('印刷', () => print([file]))}
                    </>
                  );
                }
                return (
                  <>
                    {canBeSent(file) &&
                      button(file.sent_on === null ? '発送日を登録' : '発送日を訂正', () => setDating(file))}
                    {button('保存', () => reprint(file, fetched_at, () => save(file)))}
                    {button('印刷', () => reprint(file, fetched_at, () => print([file])))}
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
