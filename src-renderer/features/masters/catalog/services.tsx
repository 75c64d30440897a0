import { masterScreens } from '@renderer/entities/master/master-screens';
import { TextInput } from '@renderer/ui/form/inputs';
import { services } from '@shared/api/masters/catalog';

export default masterScreens({
  master: services,
  screens: { index: 'services.index', edit: 'services.edit' },
  searchHint: 'サービス名',
  columns: [
    { label: 'サービス名', sort: 'name', nowrap: true, cell: (row) => row.name },
    { label: '説明', cell: (row) => row.description },
    { label: 'メニュー数', align: 'right', cell: (row) => row.menu_count },
  ],
  Inputs: ({ field }) => (
    <>
      <TextInput field={field('name')} label="サービス名" required autoFocus />
      <TextInput field={field('description')} label="説明" rows={3} />
    </>
  ),
  whenRetired: 'メニューのサービスとして選べなくなります。このサービスのメニューは引き続き使えます。',
});
