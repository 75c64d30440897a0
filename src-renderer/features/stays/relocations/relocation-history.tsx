import type { ReactElement } from 'react';
import { CustomerFilter } from '@renderer/entities/customer/customer-picker';
import { CellText } from '@renderer/ui/cell-text';
import { TextLink } from '@renderer/ui/links';
import { ListView } from '@renderer/ui/list/list-view';
import { relocations } from '@shared/api/stays/relocations';
import { formatDate, formatInstant } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';

function stayLink(
  stay: { id: number; contract_no: string; customer_name: string },
  state: string,
): ReactElement {
  return (
    <TextLink to={pathTo('contracts.edit', { id: stay.id })}>
      <CellText text={stay.customer_name} under={`${stay.contract_no}　${state}`} />
    </TextLink>
  );
}

export function RelocationHistory(): ReactElement {
  return (
    <ListView
      list={relocations}
      searchHint="氏名・カナ・契約番号"
      filters={<CustomerFilter />}
      columns={[
        {
          label: '登録日時',
          sort: 'transferred_at',
          cell: (row) => <CellText text={formatInstant(row.transferred_at)} under={row.transferred_by} />,
        },
        {
          label: '利用者',
          cell: ({ user }) => (
            <TextLink to={pathTo('serviceUsers.edit', { id: user.id })}>
              <CellText text={user.name} under={user.code} />
            </TextLink>
          ),
        },
        {
          label: '転院元',
          cell: ({ from }) => stayLink(from, from.end_on ? `${formatDate(from.end_on)} まで` : '終了を取消'),
        },
        {
          label: '転院先',
          cell: ({ to }) => stayLink(to, to.cancelled ? '取消' : `${formatDate(to.start_on)} から`),
        },
        { label: '理由', cell: (row) => row.reason },
      ]}
    />
  );
}
