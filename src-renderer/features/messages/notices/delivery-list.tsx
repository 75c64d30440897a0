import { Box, Button, Stack } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { call } from '@renderer/platform/api';
import { refreshAll } from '@renderer/platform/queries';
import { CellText } from '@renderer/ui/cell-text';
import { TextLink } from '@renderer/ui/links';
import { ChoiceFilter } from '@renderer/ui/list/filters';
import { ListView } from '@renderer/ui/list/list-view';
import { Notice } from '@renderer/ui/notice';
import { StatusChip, type Tone } from '@renderer/ui/status-chip';
import { toast, toastError } from '@renderer/ui/toast';
import { useFilter } from '@renderer/ui/url-params';
import { deliveries, markHandled, resendDelivery, type DeliveryRow } from '@shared/api/messages/notices';
import { DeliveryResult, NoticeKind, SkipReason } from '@shared/enums/notices';
import { formatInstant } from '@shared/japanese/format';
import { formatPhone } from '@shared/japanese/phone';
import { pathTo } from '@shared/screens/screens';

const TONES: Partial<Record<DeliveryResult, Tone>> = {
  waiting: 'info',
  retrying: 'warning',
  sent: 'success',
  failed: 'error',
};
const SMALL = { fontSize: 12, lineHeight: 1.4, color: 'text.secondary' } as const;

export function DeliveryList(): ReactElement {
  const [noticeId, setNoticeId] = useFilter('notice_id');
  return (
    <Stack spacing={2}>
      {noticeId && (
        <Notice severity="info" actions={[{ label: 'すべての通知を表示', run: () => setNoticeId(null) }]}>
          1つの通知の結果を表示しています。
        </Notice>
      )}
      <ListView
        list={deliveries}
        live="notices"
        searchHint="氏名・契約番号・送信先"
        filters={<ChoiceFilter name="result" label="結果" options={DeliveryResult.options} />}
        columns={[
          { label: '宛名', nowrap: true, cell: (row) => <Addressee {...row} /> },
          {
            label: '送信先',
            nowrap: true,
            cell: ({ address }) => (address && !address.includes('@') ? formatPhone(address) : address),
          },
          { label: '通知', cell: (row) => <CellText text={NoticeKind.labelOf(row.kind)} under={row.body} /> },
          {
            label: '結果',
            cell: (row) => <StatusChip label={DeliveryResult.labelOf(row.result)} tone={TONES[row.result]} />,
          },
          { label: '詳細', cell: (row) => <Detail {...row} /> },
          { label: '操作', align: 'right', nowrap: true, cell: (row) => <Remedies {...row} /> },
        ]}
      />
    </Stack>
  );
}

function Addressee({ name, contract_id, contract_no, customer_name }: DeliveryRow): ReactElement {
  return (
    <>
      {contract_id === null ? (
        name
      ) : (
        <TextLink to={pathTo('contracts.edit', { id: contract_id })}>{name}</TextLink>
      )}
      <Box sx={SMALL}>{[contract_no, customer_name].filter(Boolean).join(' ')}</Box>
    </>
  );
}

function Detail({ result, skipped, at, attempts, arrived, error }: DeliveryRow): ReactNode {
  if (result === DeliveryResult.skipped && skipped) return SkipReason.labelOf(skipped);
  const when = at && `${formatInstant(at)}${result === DeliveryResult.retrying ? ' 以降に再送' : ''}`;
  return (
    <>
      {when}
      {attempts > 1 && `（${attempts}回試行）`}
      {arrived !== null && <div>{arrived ? '端末に届きました' : '到着を確認しています'}</div>}
      {result === DeliveryResult.failed && <div>送れませんでした。送信先を確かめてください。</div>}
      {error && <Box sx={{ ...SMALL, maxWidth: 300, overflowWrap: 'anywhere' }}>{error}</Box>}
    </>
  );
}

function Remedies({ id, name, result }: DeliveryRow): ReactNode {
  if (result !== DeliveryResult.failed && result !== DeliveryResult.handled) return null;
  const act = (endpoint: typeof resendDelivery): void =>
    void call(endpoint, { id })
      .then(({ message }) => toast(message), toastError)
      .finally(refreshAll);
  return (
    <>
      <Button
        size="small"
        variant="outlined"
        aria-label={`${name}に再送`}
        title="いま登録されている送信先に送ります"
        onClick={() => act(resendDelivery)}
      >
        再送
      </Button>
      {result === DeliveryResult.failed && (
        <Button
          size="small"
          aria-label={`${name}を対応済みにする`}
          sx={{ ml: 0.5 }}
          onClick={() => act(markHandled)}
        >
          対応済みにする
        </Button>
      )}
    </>
  );
}
