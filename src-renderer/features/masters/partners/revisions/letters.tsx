import { Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import * as api from '@shared/api/masters/revisions';
import type { Output } from '@shared/api/kit/endpoint';
import { PriceLetterState } from '@shared/enums/revisions';
import { formatAddress, formatNumber } from '@shared/japanese/format';
import { formatPhone } from '@shared/japanese/phone';
import { Section } from '@renderer/ui/page';
import { StatusChip, type Tone } from '@renderer/ui/status-chip';
import { ChoiceFilter } from '@renderer/ui/list/filters';
import { DownloadButton } from '@renderer/ui/download-button';
import { ListView } from '@renderer/ui/list/list-view';
import { PagedTable } from '@renderer/ui/paged-table';
import { PrintButton } from '@renderer/ui/print-button';
import { call } from '@renderer/platform/api';
import { refreshAll, useApi } from '@renderer/platform/queries';
import { toastError } from '@renderer/ui/toast';
import { usePaper } from '@renderer/ui/use-paper';

export function LetterFiles({
  revision,
}: {
  revision: Output<typeof api.getRevision>['data'];
}): ReactElement {
  const { id, files, waiting, notified, withdrawn_on } = revision;
  // Some of those that wait cannot be posted, and no file would take them.
  const toPrint = { revision_id: id, state: PriceLetterState.toPrint, per_page: 1 };
  const printable =
    useApi(api.priceLetters.page, waiting > 0 ? toPrint : null, { quiet: true }).data?.meta.total ?? waiting;
  const make = (): void => void call(api.fileLetters, { id }).catch(toastError).finally(refreshAll);
  return (
    <Section
      title="印刷ファイル"
      flush
      actions={
        printable > 0 &&
        withdrawn_on === null && (
          <Button variant="contained" onClick={make}>
            {files.length > 0 ? '次の印刷ファイルを作成' : '印刷ファイルを作成'}
          </Button>
        )
      }
    >
      <Typography variant="body2" sx={{ px: 2, pb: 2 }}>
        {printable > 0 &&
          `印刷待ちは${formatNumber(printable)}件です。郵便番号順に${api.LETTERS_PER_FILE}通ずつ、長形3号の窓付き封筒用に作成します。`}
        {notified > 0 && `郵送なしの${formatNumber(notified)}件には、メールかSMSで通知しています。`}
        {waiting > printable &&
          `郵送できない宛先が${formatNumber(waiting - printable)}件あります。理由は「宛先」で確かめてください。`}
      </Typography>
      <PagedTable
        label="印刷ファイル"
        rows={files.toReversed()}
        empty="印刷ファイルはまだありません。"
        columns={[
          { label: 'ファイル', cell: ({ number }) => `No.${number}` },
          { label: '通数', align: 'right', cell: ({ letters }) => `${formatNumber(letters)}通` },
          {
            label: '操作',
            align: 'right',
            cell: ({ number }) => (
              <>
                <PrintButton
                  size="small"
                  aria-label={`No.${number}を印刷`}
                  endpoint={api.getLetterFile}
                  input={{ id, number }}
                >
                  印刷
                </PrintButton>
                <DownloadButton
                  size="small"
                  aria-label={`No.${number}を保存`}
                  endpoint={api.getLetterFile}
                  input={{ id, number }}
                >
                  保存
                </DownloadButton>
              </>
            ),
          },
        ]}
      />
    </Section>
  );
}

const TONES: Record<PriceLetterState, Tone> = {
  to_print: 'info',
  filed: 'success',
  notified: 'success',
  on_hold: 'warning',
  no_address: 'warning',
  returned: 'warning',
};

export function LetterList({ id }: { id: number }): ReactElement {
  const [show, paper] = usePaper();
  return (
    <>
      <ListView
        list={api.priceLetters}
        fixed={{ revision_id: id }}
        searchHint="氏名・契約番号"
        empty="この改定に関係する請求先はありません。"
        filters={<ChoiceFilter name="state" label="状態" options={PriceLetterState.options} />}
        columns={[
          { label: '宛名', cell: (row) => row.recipient_name },
          { label: '請求先', cell: (row) => row.label },
          { label: '住所', cell: (row) => formatAddress(row.recipient_postal_code, row.recipient_address) },
          { label: '電話番号', nowrap: true, cell: (row) => row.phone && formatPhone(row.phone) },
          {
            label: '状態',
            nowrap: true,
            cell: ({ state, file_number }) => (
              <StatusChip
                label={file_number === null ? PriceLetterState.labelOf(state) : `ファイル No.${file_number}`}
                tone={TONES[state]}
              />
            ),
          },
          {
            label: '操作',
            align: 'right',
            nowrap: true,
            cell: (row) => (
              <Button
                size="small"
                aria-label={`${row.label}のお知らせを表示`}
                onClick={() => show(api.getLetterPdf, { id: row.id })}
              >
                表示
              </Button>
            ),
          },
        ]}
      />
      {paper}
    </>
  );
}
