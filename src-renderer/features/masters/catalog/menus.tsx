import type { ReactElement } from 'react';
import { RetiredChip } from '@renderer/entities/master/master-form';
import { masterScreens } from '@renderer/entities/master/master-screens';
import { masterSource } from '@renderer/entities/master/master-source';
import { useApi } from '@renderer/platform/queries';
import { DataTable } from '@renderer/ui/data-table';
import { Facts } from '@renderer/ui/facts';
import { CheckboxInput, PickerInput, SelectInput, TextInput } from '@renderer/ui/form/inputs';
import { ChoiceFilter } from '@renderer/ui/list/filters';
import { PickerFilter } from '@renderer/ui/list/picker-filter';
import { Loaded } from '@renderer/ui/loaded';
import { Section } from '@renderer/ui/page';
import { getMenuPrices, menus, services, types, units } from '@shared/api/masters/catalog';
import { MenuKind, PriceType, TaxCategory } from '@shared/enums/billing';
import { DIAPER_GROUP, groupOf } from '@shared/rules/exclusive-groups';
import { formatDate } from '@shared/japanese/format';
import { formatUnitPrice } from '@shared/wording/prices';
import { pathTo } from '@shared/screens/screens';

const sources = { service: masterSource(services), unit: masterSource(units), type: masterSource(types) };

export default masterScreens({
  master: menus,
  screens: { index: 'menus.index', edit: 'menus.edit', show: 'menus.show' },
  searchHint: 'メニュー名・コード',
  filters: (
    <>
      <PickerFilter name="service_id" label="サービス" source={sources.service} />
      <ChoiceFilter name="kind" label="区分" options={MenuKind.options} />
    </>
  ),
  columns: [
    { label: 'メニュー名', sort: 'name', cell: (row) => row.name },
    { label: 'コード', sort: 'code', cell: (row) => row.code },
    { label: 'サービス', cell: (row) => row.service_name },
    { label: '区分', cell: (row) => MenuKind.labelOf(row.kind) },
    { label: '料金種別', cell: (row) => PriceType.labelOf(row.price_type) },
    { label: '単位', cell: (row) => row.unit_name },
  ],
  defaults: { kind: MenuKind.base, price_type: PriceType.daily, tax_category: TaxCategory.standard },
  Inputs({ field, row }) {
    const fixed = { disabled: row?.used, help: row?.used && '契約で使われているため固定です' };
    return (
      <>
        <TextInput field={field('code')} label="コード" required autoFocus span={2} />
        <TextInput field={field('name')} label="メニュー名" required span={4} />
        <SelectInput
          field={field('kind')}
          label="区分"
          required
          options={MenuKind.options}
          span={2}
          {...fixed}
        />
        <SelectInput
          field={field('price_type')}
          label="料金種別"
          required
          options={PriceType.options}
          span={2}
          {...fixed}
        />
        <SelectInput
          field={field('tax_category')}
          label="税区分"
          required
          options={TaxCategory.options}
          span={2}
          help={row && '登録済みの単価の税区分は変わりません'}
        />
        <PickerInput field={field('service_id')} label="サービス" source={sources.service} span={2} />
        <PickerInput field={field('unit_id')} label="単位" source={sources.unit} span={2} />
        <PickerInput field={field('type_id')} label="種類" source={sources.type} span={2} />
        <TextInput
          field={field('exclusive_group')}
          label="択一グループ"
          help={`同じグループのメニューは併用できず、選ぶと切り替わります。空欄のおむつプランは「${DIAPER_GROUP}」に入ります`}
        />
        <CheckboxInput
          field={field('is_diaper')}
          label="おむつ代として証明する"
          help="全額を医療費控除用の支払証明書に載せます（過去の請求分も）。寝巻などを含むプランには付けません"
        />
      </>
    );
  },
  Details: ({ row }) => (
    <>
      <Section title="メニュー">
        <Facts
          items={{
            コード: row.code,
            サービス: row.service_name,
            区分: `${MenuKind.labelOf(row.kind)}・${PriceType.labelOf(row.price_type)}`,
            単位: row.unit_name,
            種類: row.type_name,
            択一グループ: groupOf(row),
            医療費控除: row.is_diaper && 'おむつ代として証明',
          }}
        />
      </Section>
      <Prices id={row.id} />
    </>
  ),
  whenRetired: '新しい契約や変更で選べなくなります。利用中の契約には、引き続き請求します。',
});

function Prices({ id }: { id: number }): ReactElement {
  return (
    <Section title="法人別の単価" flush>
      <Loaded query={useApi(getMenuPrices, { id })}>
        {({ data }) => (
          <DataTable
            label="法人別の単価"
            rows={data}
            empty="単価はまだありません。「法人別メニュー」で、法人ごとに登録します。"
            linkOf={(offer) => pathTo('customerMenus.show', { id: offer.id })}
            columns={[
              { label: '法人', cell: (price) => price.customer_name },
              { label: '単価', align: 'right', cell: formatUnitPrice },
              { label: '税区分', cell: (price) => TaxCategory.labelOf(price.tax_category) },
              { label: '適用開始日', cell: (price) => formatDate(price.valid_from) },
              { label: '状態', cell: ({ retired }) => <RetiredChip retired={retired} /> },
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}
