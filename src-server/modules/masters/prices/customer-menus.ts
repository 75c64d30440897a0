import { sql, type RawBuilder } from 'kysely';
import * as api from '@shared/api/masters/offers';
import { MenuKind, PriceType, TaxCategory } from '@shared/enums/billing';
import type { IsoDate } from '@shared/japanese/calendar';
import { implementMaster } from '@server/core/master';
import { loadBillingTerms } from '@server/modules/office/company/billing-terms';
import type { NewPrice } from './price-change';
import { createCustomerMenu, updateCustomerMenu } from './save-customer-menu';

const ofMenu = (column: string): RawBuilder<string> =>
  sql<string>`(select ${sql.ref(column)} from menus where id = customer_menus.menu_id)`;
const ofCustomer = (column: string): RawBuilder<string> =>
  sql<string>`(select ${sql.ref(column)} from customers where id = customer_menus.customer_id)`;
const name = sql<string>`coalesce(customer_menus.name, ${ofMenu('name')})`;

const customerServiceId = sql<number>`(
  select id from customer_services
  where customer_id = customer_menus.customer_id and service_id is not distinct from ${ofMenu('service_id')})`;

const priceNearest = (today: IsoDate): RawBuilder<NewPrice | null> =>
  sql`(
    select to_jsonb(prices) from prices
    where customer_id = customer_menus.customer_id and menu_id = customer_menus.menu_id
    order by valid_from > ${today}, abs(valid_from - ${today}::date) limit 1)`;

export const customerMenus = implementMaster(api.customerMenus, {
  table: 'customer_menus',
  searched: [name, ofMenu('code'), ofCustomer('name')],
  filtered: { customer_service_id: customerServiceId },
  sorts: { customer: sql`(${ofCustomer('code')}, ${ofMenu('kind')}, ${ofMenu('code')})`, name },
  async rows(query, ctx) {
    const { tax_basis } = await loadBillingTerms(ctx);
    const rows = await query
      .innerJoin('customers', 'customers.id', 'customer_menus.customer_id')
      .innerJoin('menus', 'menus.id', 'customer_menus.menu_id')
      .innerJoin('customer_services as own', (join) => join.on('own.id', '=', customerServiceId))
      .leftJoin('services', 'services.id', 'menus.service_id')
      .select([
        'customer_menus.id',
        'customer_menus.version',
        'customer_menus.retired',
        'customer_menus.description',
      ])
      .select([
        'customers.id as customer_id',
        'customers.code as customer_code',
        'customers.name as customer_name',
      ])
      .select(['menu_id', 'menus.code as menu_code', 'menus.name as menu_name', 'kind', 'price_type'])
      .select([
        name.as('name'),
        'own.id as customer_service_id',
        sql<string>`coalesce(services.name, ${api.OTHER_SERVICE})`.as('service_name'),
        sql<
          'service' | 'menu' | null
        >`case when menus.retired then 'menu' when own.retired then 'service' end`.as('stopped_by'),
        priceNearest(ctx.today).as('price'),
      ])
      .execute();
    return rows.map((row) => ({ ...row, tax_basis }));
  },
  // The headings are those of a price import.
  csv: {
    施設コード: (row) => row.customer_code,
    施設名: (row) => row.customer_name,
    メニューコード: (row) => row.menu_code,
    メニュー名: (row) => row.name,
    区分: (row) => MenuKind.labelOf(row.kind),
    料金種別: (row) => PriceType.labelOf(row.price_type),
    単価: ({ price }) => price && price.unit_price,
    税区分: ({ price }) => price && TaxCategory.labelOf(price.tax_category),
    適用開始日: ({ price }) => price && price.valid_from,
    ご家族向けの説明: (row) => row.description,
  },
  own: [createCustomerMenu, updateCustomerMenu],
});
