import type { ReactElement } from 'react';
import { Part } from '@renderer/entities/queue/open-item';
import { DataTable } from '@renderer/ui/data-table';
import { Yen } from '@renderer/ui/yen';
import type { Review } from '@shared/api/families/applications';
import type { MonthState } from '@shared/api/masters/tariffs';
import { datesOf } from '@shared/japanese/calendar';
import { formatMonth } from '@shared/japanese/format';

const HOW_BILLED: Record<MonthState, string> = {
  open: 'この月の締めで請求',
  closed: '締め済み・次回の請求で調整',
  unbilled: '最初の締めより前・請求しない',
};

export function CostTable({
  cost: { months, full_month },
}: {
  cost: NonNullable<Review['cost']>;
}): ReactElement {
  const rows = [
    ...months.map(({ month, to_date, total, state }) => ({
      label: formatMonth(month),
      to_date,
      total,
      note: HOW_BILLED[state],
    })),
    {
      label: '1か月の目安',
      to_date: null,
      total: full_month.total,
      note: `${datesOf(full_month.month).length}日間利用した場合`,
    },
  ];
  return (
    <Part title="料金（税込）">
      <DataTable
        label="料金"
        rows={rows}
        columns={[
          { label: '利用月', nowrap: true, cell: ({ label }) => label },
          {
            label: '今日まで',
            align: 'right',
            cell: ({ to_date }) => to_date !== null && <Yen amount={to_date} />,
          },
          { label: '月の合計', align: 'right', cell: ({ total }) => <Yen amount={total} /> },
          { label: '扱い', cell: ({ note }) => note },
        ]}
      />
    </Part>
  );
}
