import { masterScreens } from '@renderer/entities/master/master-screens';
import { TextInput } from '@renderer/ui/form/inputs';
import { units } from '@shared/api/masters/catalog';

export default masterScreens({
  master: units,
  screens: { index: 'units.index', edit: 'units.edit' },
  searchHint: '単位',
  columns: [{ label: '単位', sort: 'name', cell: (row) => row.name }],
  Inputs: ({ field }) => (
    <TextInput field={field('name')} label="単位" help="日、月、枚、袋など" required autoFocus span={3} />
  ),
  whenRetired: 'メニューの単位として選べなくなります。すでに選んでいるメニューはそのままです。',
});
