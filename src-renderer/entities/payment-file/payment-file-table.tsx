import type { ReactElement } from 'react';
import type { PaymentFileTally } from '@shared/api/imports/imports';
import { DataTable, type Column } from '../../ui/data-table';

const COLUMNS: Column<PaymentFileTally>[] = [
  { label: 'ファイル', cell: ({ file }) => file },
  { label: '種類', cell: ({ label }) => label, nowrap: true },
  { label: '内容', cell: ({ summary }) => summary },
];

export function PaymentFileTable({ files }: { files: readonly PaymentFileTally[] }): ReactElement {
  return <DataTable label="入金ファイルの内容" columns={COLUMNS} rows={files} />;
}
