import type { ReactElement } from 'react';
import type { Finding } from '@shared/api/imports/imports';
import { formatNumber } from '@shared/japanese/format';
import type { Column } from '../../ui/data-table';
import { Section } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';

const COLUMNS: Column<Finding>[] = [
  { label: 'ファイル', cell: ({ file }) => file, nowrap: true },
  { label: '行', cell: ({ row }) => row, align: 'right' },
  { label: '列', cell: ({ column }) => column, nowrap: true },
  { label: '内容', cell: ({ message }) => message },
];

export function Findings({ title, findings }: { title: string; findings: Finding[] }): ReactElement | null {
  if (findings.length === 0) return null;
  return (
    <Section title={`${title}（${formatNumber(findings.length)}件）`} flush>
      <PagedTable label={title} columns={COLUMNS} rows={findings} />
    </Section>
  );
}
