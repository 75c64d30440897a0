import { CustomerFilter } from '@renderer/entities/customer/customer-picker';
import { OwnFacilityInput } from '@renderer/entities/customer/own-facility-input';
import { masterScreens } from '@renderer/entities/master/master-screens';
import { TextInput } from '@renderer/ui/form/inputs';
import { sections } from '@shared/api/office/sections';

export default masterScreens({
  master: sections,
  screens: { index: 'section.index', create: 'section.create', edit: 'section.edit' },
  searchHint: '部署名',
  filters: <CustomerFilter />,
  columns: [
    { label: '部署名', sort: 'name', cell: (row) => row.name },
    { label: '所属', sort: 'customer', cell: (row) => row.customer_name ?? '本社' },
    { label: '人数', align: 'right', cell: (row) => row.member_count },
  ],
  Inputs: ({ field, row }) => (
    <>
      <TextInput field={field('name')} label="部署名" required autoFocus span={3} />
      <OwnFacilityInput
        field={field('customer_id')}
        help="空欄なら本社の部署です"
        disabled={row !== undefined}
        span={3}
      />
    </>
  ),
  whenRetired: 'アカウントの部署として選べなくなります。いま所属している人はそのままです。',
});
