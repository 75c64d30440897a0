import { CustomerFilter, customerSource } from '@renderer/entities/customer/customer-picker';
import { masterScreens } from '@renderer/entities/master/master-screens';
import { masterSource } from '@renderer/entities/master/master-source';
import { Facts } from '@renderer/ui/facts';
import { PickerInput, TextInput } from '@renderer/ui/form/inputs';
import { TextLink } from '@renderer/ui/links';
import { PickerFilter } from '@renderer/ui/list/picker-filter';
import { Section } from '@renderer/ui/page';
import { services } from '@shared/api/masters/catalog';
import { customerServices, OTHER_SERVICE } from '@shared/api/masters/offers';
import { pathTo } from '@shared/screens/screens';
import { FacilityMenus } from './facility-menus';

const serviceSource = masterSource(services);

export default masterScreens({
  master: customerServices,
  screens: {
    index: 'customerServices.index',
    create: 'customerServices.create',
    edit: 'customerServices.edit',
    show: 'customerServices.show',
  },
  searchHint: 'サービス名・法人名',
  filters: (
    <>
      <CustomerFilter />
      <PickerFilter name="service_id" label="サービス" source={serviceSource} />
    </>
  ),
  columns: [
    { label: 'サービス', sort: 'name', nowrap: true, cell: (row) => row.name },
    { label: '法人', sort: 'customer', nowrap: true, cell: (row) => row.customer_name },
    { label: 'ご家族向けの説明', cell: (row) => row.description },
    { label: 'メニュー数', align: 'right', cell: (row) => row.menu_count },
  ],
  opensWhenCreated: true,
  Inputs: ({ field, row }) => (
    <>
      <PickerInput
        field={field('customer_id')}
        label="法人"
        source={customerSource}
        required
        disabled={row !== undefined}
        autoFocus={!row}
        span={3}
      />
      <PickerInput
        field={field('service_id')}
        label="サービス"
        help={`空欄は「${OTHER_SERVICE}」（サービスのないメニュー）です`}
        source={serviceSource}
        disabled={row !== undefined}
        span={3}
      />
      <TextInput field={field('description')} label="ご家族向けの説明" help="料金表に載ります" rows={3} />
    </>
  ),
  Details: ({ row }) => (
    <>
      <Section title="法人別サービス">
        <Facts
          items={{
            法人: (
              <TextLink to={pathTo('customers.show', { id: row.customer_id })}>{row.customer_name}</TextLink>
            ),
            ご家族向けの説明: row.description,
          }}
        />
      </Section>
      <FacilityMenus customerId={row.customer_id} serviceId={row.id} closed={row.retired} />
    </>
  ),
  whenRetired:
    'この法人では、このサービスのメニューをすべて、新しい契約や変更で選べなくなります。利用中の契約には、引き続き請求します。',
});
