import { masterScreens } from '@renderer/entities/master/master-screens';
import { TextInput } from '@renderer/ui/form/inputs';
import { types } from '@shared/api/masters/catalog';

export default masterScreens({
  master: types,
  screens: { index: 'types.index', create: 'types.create', edit: 'types.edit' },
  searchHint: '種類',
  columns: [
    { label: '種類', sort: 'name', cell: (row) => row.name },
    { label: '規格', cell: (row) => row.spec_names.join('、') },
  ],
  Inputs: ({ field }) => (
    <TextInput field={field('name')} label="種類" help="浴衣、テープ式など" required autoFocus span={4} />
  ),
  whenRetired: 'メニューや規格の種類として選べなくなります。すでに選んでいるものはそのままです。',
});
