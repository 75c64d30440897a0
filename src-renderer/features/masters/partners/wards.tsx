import { CustomerFilter } from '@renderer/entities/customer/customer-picker';
import { OwnFacilityInput } from '@renderer/entities/customer/own-facility-input';
import { useUser } from '@renderer/entities/login/login';
import { masterScreens } from '@renderer/entities/master/master-screens';
import { TextInput } from '@renderer/ui/form/inputs';
import { wards } from '@shared/api/masters/partners';

export default masterScreens({
  master: wards,
  screens: { index: 'ward.index', create: 'ward.create', edit: 'ward.edit' },
  searchHint: '病棟名',
  filters: <CustomerFilter />,
  columns: [
    { label: '病棟名', sort: 'name', cell: (row) => row.name },
    { label: '法人', sort: 'customer', cell: (row) => row.customer_name },
  ],
  Inputs: function WardInputs({ field, row }) {
    const settled = useUser().customer !== null || row !== undefined;
    return (
      <>
        <OwnFacilityInput
          field={field('customer_id')}
          required
          disabled={settled}
          autoFocus={!settled}
          span={3}
        />
        <TextInput field={field('name')} label="病棟名" required autoFocus={settled} span={3} />
      </>
    );
  },
  whenRetired: '新しい契約や移動先として選べなくなります。この病棟にいる利用者はそのままです。',
});
