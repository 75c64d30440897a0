import type { ReactElement } from 'react';
import { useApi } from '@renderer/platform/queries';
import { CellText } from '@renderer/ui/cell-text';
import { DataTable } from '@renderer/ui/data-table';
import { Section } from '@renderer/ui/page';
import { getHolds } from '@shared/api/people/holds';
import { formatInstant } from '@shared/japanese/format';

export function PayerConfirmations({ personId }: { personId: number }): ReactElement | null {
  const rows = useApi(getHolds, { id: personId }, { quiet: true }).data?.data.confirmations ?? [];
  if (rows.length === 0) return null;
  return (
    <Section title="支払者の確認" flush>
      <DataTable
        label="支払者の確認の記録"
        rows={rows}
        columns={[
          { label: '契約番号', nowrap: true, cell: (row) => row.contract_no },
          { label: '支払者', nowrap: true, cell: (row) => row.payer_name },
          { label: '内容', cell: (row) => row.note },
          {
            label: '確認',
            cell: (row) => <CellText text={row.confirmed_by} under={formatInstant(row.confirmed_at)} />,
          },
        ]}
      />
    </Section>
  );
}
