import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { CellText } from '@renderer/ui/cell-text';
import { TextLink } from '@renderer/ui/links';
import { ListView } from '@renderer/ui/list/list-view';
import { merges } from '@shared/api/stays/collation';
import { formatInstant } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';

export function MergeHistory(): ReactElement {
  return (
    <ListView
      list={merges}
      searchHint="氏名・カナ・新旧のコード"
      columns={[
        {
          label: '日時',
          sort: 'merged_at',
          cell: (row) => <CellText text={formatInstant(row.merged_at)} under={row.merged_by} />,
        },
        { label: '統合元', cell: (row) => <CellText text={row.from_name} under={row.from_code} /> },
        {
          label: '統合先',
          cell: ({ person }) => (
            <TextLink to={pathTo('serviceUsers.edit', { id: person.id })}>
              <CellText text={person.name} under={person.code} />
            </TextLink>
          ),
        },
        {
          label: '引き継いだもの',
          cell: ({ rows }) => <Box sx={{ whiteSpace: 'pre-line' }}>{rows.join('\n') || 'なし'}</Box>,
        },
        { label: '理由', cell: (row) => row.reason },
      ]}
    />
  );
}
