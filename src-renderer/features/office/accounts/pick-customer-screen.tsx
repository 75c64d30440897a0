import type { ReactElement } from 'react';
import { customers } from '@shared/api/masters/partners';
import { CustomerType } from '@shared/enums/office';
import { pathTo } from '@shared/screens/screens';
import { ListView } from '@renderer/ui/list/list-view';
import { Page } from '@renderer/ui/page';

export default function PickCustomerScreen(): ReactElement {
  return (
    <Page title="招待先の法人を選択">
      <ListView
        list={customers}
        searchHint="法人名・法人コード"
        linkOf={({ id }) => pathTo('customerUser.create', { id })}
        empty="法人がまだありません。先に法人を登録してください。"
        columns={[
          { label: '法人名', sort: 'name', cell: (row) => row.name },
          { label: '法人コード', sort: 'code', cell: (row) => row.code },
          { label: '種別', cell: (row) => CustomerType.labelOf(row.customer_type) },
          { label: '住所', cell: (row) => row.address },
        ]}
      />
    </Page>
  );
}
