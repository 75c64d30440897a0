import type { ReactElement } from 'react';
import { ChoiceFilter } from '@renderer/ui/list/filters';
import { ListView } from '@renderer/ui/list/list-view';
import { StatusChip } from '@renderer/ui/status-chip';
import { signOffs, SignState } from '@shared/api/stays/usage';
import type { Month } from '@shared/japanese/calendar';
import { formatInstant } from '@shared/japanese/format';
import { formatPhone } from '@shared/japanese/phone';
import { pathTo } from '@shared/screens/screens';

/** Head office's way in: the facilities that had users in the month, and whom to ring. */
export function SignOffList({ month }: { month: Month }): ReactElement {
  return (
    <ListView
      list={signOffs}
      fixed={{ month }}
      searchHint="法人名・コード"
      empty="この月に利用のあった法人はありません。"
      linkOf={({ id }) => pathTo('usageStatus', { customer_id: id, month })}
      filters={<ChoiceFilter name="state" label="確認" options={SignState.options} />}
      columns={[
        { label: '法人', sort: 'name', cell: (row) => row.name },
        { label: 'コード', sort: 'code', nowrap: true, cell: (row) => row.code },
        { label: '電話番号', nowrap: true, cell: (row) => row.phone && formatPhone(row.phone) },
        {
          label: '確認',
          cell: ({ signed_at, outdated }) =>
            signed_at === null || outdated ? (
              <StatusChip label={outdated ? '確認後に変更' : '未確認'} tone="warning" />
            ) : (
              <StatusChip label="確認済み" tone="success" />
            ),
        },
        { label: '確認日時', nowrap: true, cell: (row) => row.signed_at && formatInstant(row.signed_at) },
        { label: '確認者', cell: (row) => row.signed_by },
      ]}
    />
  );
}
