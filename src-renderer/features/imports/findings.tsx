import { TablePagination } from '@mui/material';
import { useState, type ReactElement } from 'react';
import type { Finding } from '@shared/api/imports';
import { formatNumber } from '@shared/japanese/format';
import { DataTable, type Column } from '@renderer/ui/data-table';
import { Section } from '@renderer/ui/page';

const PER_PAGE = 50;

const COLUMNS: Column<Finding>[] = [
  { label: 'ファイル', cell: ({ file }) => file, nowrap: true },
  { label: '行', cell: ({ row }) => row, align: 'right' },
  { label: '列', cell: ({ column }) => column, nowrap: true },
  { label: '内容', cell: ({ message }) => message },
];

export function Findings({ title, findings }: { title: string; findings: Finding[] }): ReactElement | null {
  const [wanted, setPage] = useState(0);
  if (findings.length === 0) return null;
  const page = Math.min(wanted, Math.ceil(findings.length / PER_PAGE) - 1);
  return (
    <Section title={`${title}（${formatNumber(findings.length)}件）`} flush>
      <DataTable
        label={title}
        columns={COLUMNS}
        rows={findings.slice(page * PER_PAGE, (page + 1) * PER_PAGE)}
      />
      {findings.length > PER_PAGE && (
        <TablePagination
          component="div"
          count={findings.length}
          page={page}
          rowsPerPage={PER_PAGE}
          rowsPerPageOptions={[]}
          onPageChange={(_, next) => setPage(next)}
        />
      )}
    </Section>
  );
}
