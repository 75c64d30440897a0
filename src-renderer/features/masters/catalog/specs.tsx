import { masterScreens } from '@renderer/entities/master/master-screens';
import { masterSource } from '@renderer/entities/master/master-source';
import { PickerInput, TextInput } from '@renderer/ui/form/inputs';
import { PickerFilter } from '@renderer/ui/list/picker-filter';
import { specs, types } from '@shared/api/masters/catalog';

const typeSource = masterSource(types);

export default masterScreens({
  master: specs,
  screens: { index: 'specs.index', create: 'specs.create', edit: 'specs.edit' },
  searchHint: '規格',
  filters: <PickerFilter name="type_id" label="種類" source={typeSource} />,
  columns: [
    { label: '規格', sort: 'name', cell: (row) => row.name },
    { label: '種類', sort: 'type', cell: (row) => row.type_name },
    { label: '表示順', align: 'right', cell: (row) => row.position },
  ],
  defaults: { position: 1 },
  Inputs: ({ field }) => (
    <>
      <PickerInput field={field('type_id')} label="種類" source={typeSource} required autoFocus span={3} />
      <TextInput field={field('name')} label="規格" help="S、M、L など" required span={2} />
      <TextInput field={field('position')} label="表示順" inputMode="numeric" required span={1} />
    </>
  ),
  whenRetired: '種類の規格として表示されなくなります。',
});
