import { Button } from '@mui/material';
import { useState, type ReactElement } from 'react';
import {
  debitRequests,
  getDebitFile,
  withdrawDebits,
  type DebitRequestRow,
} from '@shared/api/collection/debits';
import { DebitRequestStatus, DebitStatus } from '@shared/enums/debits';
import { formatDate, formatMonth, formatNumber, formatYen } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import { DownloadButton } from '@renderer/ui/download-button';
import { ReasonDialog } from '@renderer/ui/form/reason-dialog';
import { TextLink } from '@renderer/ui/links';
import { ChoiceFilter } from '@renderer/ui/list/filters';
import { ListView } from '@renderer/ui/list/list-view';
import { StatusChip, type Tone } from '@renderer/ui/status-chip';

const TONES: Record<DebitRequestStatus, Tone> = { out: 'info', answered: 'success', withdrawn: 'neutral' };

export function RequestList(): ReactElement {
  const [withdrawing, setWithdrawing] = useState<DebitRequestRow | null>(null);
  return (
    <>
      <ListView
        list={debitRequests}
        searchHint="請求月（2026/10）"
        empty="依頼はまだありません。月を締めてから「依頼を作成」を押します。"
        linkOf={({ id }) => pathTo('debits', { tab: 'items', request_id: id })}
        filters={<ChoiceFilter name="status" label="状態" options={DebitRequestStatus.options} />}
        columns={[
          { label: '引落日', sort: 'debit_on', nowrap: true, cell: (row) => formatDate(row.debit_on) },
          { label: '請求月', nowrap: true, cell: (row) => formatMonth(row.month) },
          { label: '件数', align: 'right', cell: (row) => formatNumber(row.count) },
          { label: '依頼額', align: 'right', nowrap: true, cell: (row) => formatYen(row.total) },
          {
            label: '振替済',
            align: 'right',
            nowrap: true,
            cell: (row) => row.status === DebitRequestStatus.answered && formatYen(row.collected),
          },
          {
            label: '振替不能',
            align: 'right',
            cell: ({ id, failed_count }) =>
              failed_count > 0 && (
                <TextLink
                  color="error"
                  to={pathTo('debits', { tab: 'items', request_id: id, status: DebitStatus.failed })}
                >
                  {formatNumber(failed_count)}件
                </TextLink>
              ),
          },
          {
            label: '状態',
            cell: ({ status }) => (
              <StatusChip label={DebitRequestStatus.labelOf(status)} tone={TONES[status]} />
            ),
          },
          {
            label: '操作',
            nowrap: true,
            cell: (row) => (
              <>
                {row.status !== DebitRequestStatus.withdrawn && (
                  <DownloadButton size="small" endpoint={getDebitFile} input={{ id: row.id }}>
                    依頼ファイル
                  </DownloadButton>
                )}
                {row.status === DebitRequestStatus.out && (
                  <Button size="small" color="error" onClick={() => setWithdrawing(row)}>
                    取下げ
                  </Button>
                )}
              </>
            ),
          },
        ]}
      />
      {withdrawing && (
        <ReasonDialog
          endpoint={withdrawDebits}
          id={withdrawing.id}
          title="依頼の取下げ"
          action="取り下げる"
          success="依頼を取り下げました"
          onClose={() => setWithdrawing(null)}
        >
          {formatDate(withdrawing.debit_on)}
          の依頼を取り下げます。銀行へ送っていない依頼にだけ使ってください。送ったあとに取り下げても、引き落としは止まりません。
        </ReasonDialog>
      )}
    </>
  );
}
