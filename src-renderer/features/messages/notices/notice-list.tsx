import { Box } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { call } from '@renderer/platform/api';
import { refreshAll } from '@renderer/platform/queries';
import { ActionMenu } from '@renderer/ui/action-menu';
import { CellText } from '@renderer/ui/cell-text';
import { confirm } from '@renderer/ui/confirm';
import { TextLink } from '@renderer/ui/links';
import { ChoiceFilter } from '@renderer/ui/list/filters';
import { ListView } from '@renderer/ui/list/list-view';
import { StatusChip, type Tone } from '@renderer/ui/status-chip';
import { toast, toastError } from '@renderer/ui/toast';
import { cancelNotice, notices, type NoticeRow } from '@shared/api/messages/notices';
import { DeliveryResult, NoticeChannel, NoticeKind, NoticeState, NoticeStatus } from '@shared/enums/notices';
import { timeInJapan } from '@shared/japanese/calendar';
import { formatInstant, formatMonth, formatNumber } from '@shared/japanese/format';
import { isSmsTime } from '@shared/wording/notice-text';
import { pathTo } from '@shared/screens/screens';
import type { NoticeDraft } from './notice-dialog';

const TWO_LINES = {
  display: '-webkit-box',
  WebkitBoxOrient: 'vertical',
  WebkitLineClamp: 2,
  overflow: 'hidden',
  minWidth: 160,
} as const;
const nameOf = ({ kind, send_at }: NoticeRow): string =>
  `${formatInstant(send_at)}の「${NoticeKind.labelOf(kind)}」`;

async function cancel(notice: NoticeRow): Promise<void> {
  const { id, status, monthly } = notice;
  const body =
    status === NoticeStatus.scheduled
      ? `${nameOf(notice)}を送りません。${monthly ? '毎月の繰り返しも終了します。' : ''}`
      : `${nameOf(notice)}のうち、まだ送っていない分を止めます。送信済みの分は取り消せません。`;
  if (!(await confirm({ title: '通知を取り消しますか？', body, action: '取り消す', destructive: true })))
    return;
  await call(cancelNotice, { id }).then(({ message }) => toast(message), toastError);
  refreshAll();
}

export function NoticeList({ onDraft }: { onDraft: (draft: NoticeDraft) => void }): ReactElement {
  function menuOf(notice: NoticeRow): ReactElement {
    const scheduled = notice.status === NoticeStatus.scheduled;
    const stoppable = scheduled || (notice.counts?.waiting ?? 0) > 0;
    const actions = [
      scheduled && { label: '変更', run: () => onDraft(notice) },
      { label: '複製して予約', run: () => onDraft({ ...notice, id: undefined }) },
      stoppable && { label: '取消', run: () => void cancel(notice), destructive: true },
    ];
    return (
      <ActionMenu
        inRow
        label={`${nameOf(notice)}の操作`}
        actions={actions.filter((action) => action !== false)}
      />
    );
  }

  return (
    <ListView
      list={notices}
      live="notices"
      searchHint="件名・本文"
      empty="予約はまだありません。請求書の発行や支払期限を、SMSやメールで知らせられます。"
      filters={
        <>
          <ChoiceFilter name="kind" label="種類" options={NoticeKind.options} />
          <ChoiceFilter name="status" label="状態" options={NoticeStatus.options} />
        </>
      }
      columns={[
        {
          label: '送信日時',
          sort: 'send_at',
          cell: (row) => (
            <CellText
              text={formatInstant(row.send_at)}
              under={[row.monthly && '毎月', row.scheduled_by].filter(Boolean).join('・')}
            />
          ),
        },
        {
          label: '種類',
          cell: (row) => (
            <CellText
              text={NoticeKind.labelOf(row.kind)}
              under={row.month && `${formatMonth(row.month)}分`}
            />
          ),
        },
        {
          label: '送り先',
          cell: (row) => (
            <CellText text={NoticeChannel.labelOf(row.channel)} under={row.customer_name ?? 'すべての法人'} />
          ),
        },
        {
          label: '文面',
          cell: ({ subject, body }) => (
            <Box title={body} sx={TWO_LINES}>
              {subject ?? body}
            </Box>
          ),
        },
        { label: '状態', cell: (row) => <State {...row} /> },
        { label: '結果', cell: (row) => <Counts {...row} /> },
        { label: '操作', align: 'right', cell: menuOf },
      ]}
    />
  );
}

const TONES: Partial<Record<NoticeState, Tone>> = {
  scheduled: 'info',
  sending: 'info',
  sent: 'success',
  partly_failed: 'warning',
  failed: 'error',
};

function State({ status, state, channel, send_at, awaits_close }: NoticeRow): ReactElement {
  if (awaits_close) return <StatusChip label="締め待ち" tone="warning" />;
  const atNight = channel === NoticeChannel.sms && !isSmsTime(timeInJapan(new Date(send_at)));
  if (status === NoticeStatus.scheduled && atNight) return <StatusChip label="朝9時に送信" tone="info" />;
  return <StatusChip label={NoticeState.labelOf(state)} tone={TONES[state]} />;
}

function Counts({ id, counts }: NoticeRow): ReactNode {
  if (counts === null) return null;
  const link = (label: string, count: number, result?: DeliveryResult): ReactElement => (
    <TextLink
      to={pathTo('notificationrevres', { tab: 'results', notice_id: id, result })}
      color={result === DeliveryResult.failed ? 'error' : undefined}
      sx={{ whiteSpace: 'nowrap', lineHeight: '24px' }}
    >
      {label} {formatNumber(count)}
    </TextLink>
  );
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', columnGap: 1.5, minWidth: 170 }}>
      {link('送信', counts.sent, DeliveryResult.sent)}
      {counts.waiting > 0 && link('待ち', counts.waiting)}
      {counts.failed > 0 && link('失敗', counts.failed, DeliveryResult.failed)}
      {counts.skipped > 0 && link('対象外', counts.skipped, DeliveryResult.skipped)}
    </Box>
  );
}
