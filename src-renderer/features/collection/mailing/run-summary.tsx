import { Button, LinearProgress, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { INVOICES_PER_FILE, planPrintRun } from '@shared/api/collection/mailing';
import { sum } from '@shared/kit/collections';
import { MailState } from '@shared/enums/mailing';
import { formatMonth, formatNumber } from '@shared/japanese/format';
import { refreshAll } from '@renderer/platform/queries';
import { confirm } from '@renderer/ui/confirm';
import { Figures } from '@renderer/ui/figures';
import { Section } from '@renderer/ui/page';
import { toast, toastError } from '@renderer/ui/toast';
import { callLong } from '@renderer/platform/long-work';
import type { PrintRun } from './print-run';
import { HouseButton } from './house-button';

const STOPS = [
  MailState.handedOver,
  MailState.onHold,
  MailState.noAddress,
  MailState.returned,
  MailState.voided,
];
const items = (count: number): string => `${formatNumber(count)}件`;

export function RunSummary({ run }: { run: PrintRun }): ReactElement {
  const { month, states, files } = run;
  const countOf = (state: MailState): number => states.find((each) => each.state === state)?.count ?? 0;
  const [toPrint, toNotify] = [countOf(MailState.toPrint), countOf(MailState.toNotify)];
  const paper = countOf(MailState.filed) + toPrint;
  const fetched = sum(files, (file) =>
    file.fetched_at === null || file.claim !== null ? 0 : file.invoice_count,
  );
  const sent = sum(files, (file) => (file.sent_on === null ? 0 : file.invoice_count));
  const sheets = sum(files, (file) => file.sheet_count ?? file.invoice_count);
  const action = files.length === 0 ? '印刷ファイルを作成' : '追加分を作成';

  async function plan(): Promise<void> {
    const body = [
      toPrint > 0 &&
        `請求書 ${items(toPrint)}を郵便番号順に並べ、${INVOICES_PER_FILE}件ずつのPDFに分けます。`,
      toNotify > 0 && `郵送なしの請求書 ${items(toNotify)}の通知を送ります（SMSは9時〜20時）。`,
    ];
    if (!(await confirm({ title: `${formatMonth(month)}の${action}しますか？`, body, action: '作成する' })))
      return;
    try {
      const { data } = await callLong(planPrintRun, { month });
      toast(`郵送 ${items(data.invoice_count)}、通知 ${items(data.notified_count)}を用意しました。`);
    } catch (error) {
      toastError(error);
    }
    refreshAll();
  }

  const notified = countOf(MailState.notified) + toNotify;
  return (
    <Section
      title={`${formatMonth(month)}の発送`}
      actions={
        <>
          <HouseButton run={run} />
          {toPrint + toNotify > 0 && (
            <Button variant="contained" onClick={() => void plan()}>
              {action}
            </Button>
          )}
        </>
      }
    >
      <Figures
        items={{
          郵送: { value: items(paper), note: toPrint > 0 && `うちファイル未作成 ${items(toPrint)}` },
          ...(files.length > 0 && {
            封筒: {
              value: `${formatNumber(sum(files, (file) => file.envelope_count))}通`,
              note: '同じ宛先は1通にまとめます',
            },
            '用紙（A4）': {
              value: `${formatNumber(sheets)}枚${files.some((file) => file.sheet_count === null) ? '以上' : ''}`,
            },
          }),
          ...(notified > 0 && {
            郵送なしで通知: { value: items(notified), note: toNotify > 0 && `うち未通知 ${items(toNotify)}` },
          }),
          送らないもの: {
            value: items(sum(STOPS, countOf)),
            note: STOPS.filter(countOf)
              .map((state) => `${MailState.labelOf(state)} ${items(countOf(state))}`)
              .join('、'),
          },
        }}
      />
      {files.length > 0 && paper > 0 && (
        <>
          <LinearProgress
            role="meter"
            aria-label="出力と発送の進み具合"
            variant="determinate"
            value={(50 * (fetched + sent)) / paper}
            color={sent === paper ? 'success' : 'primary'}
            sx={{ mt: 2, mb: 0.5, height: 8, borderRadius: 1 }}
          />
          <Typography variant="body2" color="textSecondary">
            {items(paper)}のうち、出力済み {items(fetched)}、発送済み {items(sent)}
          </Typography>
        </>
      )}
    </Section>
  );
}
