import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { forgetMapping, listMappings, SheetKind, type SavedMapping } from '@shared/api/imports/mappings';
import { formatInstant } from '@shared/japanese/format';
import { call } from '@renderer/platform/api';
import { refreshAll, useApi } from '@renderer/platform/queries';
import { CellText } from '@renderer/ui/cell-text';
import { confirm } from '@renderer/ui/confirm';
import { DataTable, type Column } from '@renderer/ui/data-table';
import { Loaded } from '@renderer/ui/loaded';
import { Section } from '@renderer/ui/page';
import { toast, toastError } from '@renderer/ui/toast';

async function forget({ id, name }: SavedMapping): Promise<void> {
  const body = `${name} と同じ見出しの表は、次の取込で対応を選び直します。取り込んだデータは変わりません。`;
  if (!(await confirm({ title: '列の対応を削除しますか', body, action: '削除', destructive: true }))) return;
  toast((await call(forgetMapping, { id })).message);
  refreshAll();
}

const COLUMNS: Column<SavedMapping>[] = [
  { label: 'ファイル', cell: ({ name, kind }) => <CellText text={name} under={SheetKind.labelOf(kind)} /> },
  { label: '対応', cell: ({ summary }) => summary },
  {
    label: '最後の取込',
    nowrap: true,
    cell: (row) => <CellText text={formatInstant(row.saved_at)} under={row.saved_by} />,
  },
  {
    label: '操作',
    cell: (row) => (
      <Button
        size="small"
        aria-label={`${row.name} の対応を削除`}
        onClick={() => void forget(row).catch(toastError)}
      >
        削除
      </Button>
    ),
  },
];

export function SavedMappings(): ReactElement {
  return (
    <Section title="保存した列の対応" flush>
      <Loaded query={useApi(listMappings, {})}>
        {({ data }) => (
          <DataTable
            label="保存した列の対応"
            columns={COLUMNS}
            rows={data}
            empty="まだありません。列の対応を指定して取り込むと、同じ見出しの表に次回から使います。"
          />
        )}
      </Loaded>
    </Section>
  );
}
