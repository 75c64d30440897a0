import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import { PersonList } from '@renderer/entities/person/person-list';
import { distinguish } from '@renderer/entities/person/person-source';
import { useApi } from '@renderer/platform/queries';
import { DataTable } from '@renderer/ui/data-table';
import { LoadedPage } from '@renderer/ui/loaded';
import { Page, Section } from '@renderer/ui/page';
import { candidates } from '@shared/api/stays/collation';
import { getPerson, type Person } from '@shared/api/people/persons';
import { pathTo } from '@shared/screens/screens';
import { MergeSteps } from './merge-steps';

export default function PickToScreen(): ReactElement {
  const { fromId = '' } = useParams();
  return (
    <LoadedPage query={useApi(getPerson, { id: fromId })}>{({ data }) => <PickTo from={data} />}</LoadedPage>
  );
}

function PickTo({ from }: { from: Person }): ReactElement {
  const pairs = useApi(candidates.page, { person_id: from.id }, { quiet: true }).data?.data ?? [];
  const likely = pairs.map(({ person, other, reasons }) => ({
    ...(person.id === from.id ? other : person),
    reasons,
  }));
  const compare = ({ id }: Person): string => pathTo('collation.toShow', { fromId: from.id, toId: id });
  return (
    <Page title="名寄せ：統合先の選択">
      <MergeSteps step={2} />
      <Typography variant="body2">
        <strong>{from.name}</strong>（{distinguish(from)}）と同じ方の、残す登録（統合先）を選んでください。
      </Typography>
      {likely.length > 0 && (
        <Section title="候補" flush>
          <DataTable
            label="統合先の候補"
            rows={likely}
            linkOf={compare}
            columns={[
              { label: '氏名', nowrap: true, cell: (row) => row.name },
              { label: '登録内容', cell: distinguish },
              { label: '一致する項目', cell: (row) => row.reasons.join('・') },
            ]}
          />
        </Section>
      )}
      <PersonList linkOf={compare} except={from.id} />
    </Page>
  );
}
