import type { ReactElement } from 'react';
import { paymentFiles } from '@shared/api/collection/bank-transfers';
import { formatInstant } from '@shared/japanese/format';
import { ListView } from '@renderer/ui/list/list-view';

export function FileList(): ReactElement {
  return (
    <ListView
      list={paymentFiles}
      searchHint="ファイル名・種類"
      columns={[
        {
          label: '取込日時',
          sort: 'imported_at',
          nowrap: true,
          cell: (row) => formatInstant(row.imported_at),
        },
        { label: 'ファイル', cell: (row) => row.name },
        { label: '種類', nowrap: true, cell: (row) => row.label },
        { label: '取込時の内容', cell: (row) => row.summary },
        { label: '担当者', nowrap: true, cell: (row) => row.imported_by },
      ]}
    />
  );
}
