import { AddressInputs } from '@renderer/entities/master/address-inputs';
import { masterScreens } from '@renderer/entities/master/master-screens';
import { TextInput } from '@renderer/ui/form/inputs';
import { relations } from '@shared/api/masters/partners';
import { formatPhone } from '@shared/japanese/phone';

export default masterScreens({
  master: relations,
  screens: { index: 'relations.index', create: 'relations.create', edit: 'relations.edit' },
  searchHint: '会社名・住所',
  columns: [
    { label: '会社名', sort: 'name', cell: (row) => row.name },
    { label: '住所', cell: (row) => row.address },
    { label: '電話番号', nowrap: true, cell: (row) => row.phone && formatPhone(row.phone) },
    { label: '担当する法人', cell: (row) => row.customer_names.join('、') },
  ],
  Inputs: ({ field }) => (
    <>
      <TextInput
        field={field('name')}
        label="会社名"
        help="この会社を通して請求する法人では、請求書の宛名になります"
        required
        autoFocus
      />
      <AddressInputs field={field} />
    </>
  ),
  whenRetired: '法人の関係会社として選べなくなります。',
});
