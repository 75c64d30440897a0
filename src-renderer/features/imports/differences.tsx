import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { gapOf, remarkOn, type Comparison, type Difference } from '@shared/api/imports/comparison';
import { formatMonth, formatNumber } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import { PagedTable } from '@renderer/ui/paged-table';
import type { Column } from '@renderer/ui/data-table';
import { Figures } from '@renderer/ui/figures';
import { TextLink } from '@renderer/ui/links';
import { Section } from '@renderer/ui/page';
import { Yen } from '@renderer/ui/yen';

const yen = (amount: number | null): ReactElement | string =>
  amount === null ? '—' : <Yen amount={amount} />;

export function Differences({ comparison }: { comparison: Comparison }): ReactElement {
  const { month, closed, theirs, ours, agreeing, differences } = comparison;
  const own = closed ? '発行した請求' : '請求予定';
  const columns: Column<Difference>[] = [
    {
      label: '契約番号',
      nowrap: true,
      cell: ({ contract_id: id, contract_no }) =>
        id === null ? (
          contract_no
        ) : (
          <TextLink to={pathTo('contracts.edit', { id, month })}>{contract_no}</TextLink>
        ),
    },
    { label: '利用者', cell: ({ user_name }) => user_name },
    { label: '旧システム', align: 'right', cell: (row) => yen(row.theirs) },
    { label: own, align: 'right', cell: (row) => yen(row.ours) },
    { label: '差', align: 'right', cell: (row) => <Yen amount={gapOf(row)} change /> },
    { label: '備考', cell: remarkOn },
  ];
  return (
    <Section title={`${formatMonth(month)}の照合結果`} flush>
      <Box sx={{ px: 2, pb: 2 }}>
        <Figures
          items={{
            金額の違う契約: {
              value: `${formatNumber(differences.length)}件`,
              note: `一致 ${formatNumber(agreeing)}件`,
            },
            旧システム: { value: <Yen amount={theirs} /> },
            [own]: { value: <Yen amount={ours} /> },
            差: { value: <Yen amount={ours - theirs} change /> },
          }}
        />
      </Box>
      <PagedTable
        label="金額の違う契約"
        columns={columns}
        rows={differences}
        empty="すべての契約で一致しました。"
      />
    </Section>
  );
}
