import { sql, type RawBuilder } from 'kysely';
import * as api from '@shared/api/masters/offers';
import { implementMaster, taken } from '@server/core/master';
import { invalid } from '@server/core/refusal';

const name = sql<string>`coalesce(
  (select name from services where id = customer_services.service_id), ${sql.lit(api.OTHER_SERVICE)})`;
const ofCustomer = (column: 'code' | 'name'): RawBuilder<string> =>
  sql<string>`(select ${sql.ref(column)} from customers where id = customer_services.customer_id)`;

const menuCount = sql<number>`(
  select count(*) from customer_menus offer join menus on menus.id = offer.menu_id
  where offer.customer_id = customer_services.customer_id and not offer.retired and not menus.retired
    and menus.service_id is not distinct from customer_services.service_id)`;

export const customerServices = implementMaster(api.customerServices, {
  table: 'customer_services',
  searched: [name, ofCustomer('name')],
  sorts: { customer: ofCustomer('code'), name },
  rows: (query) =>
    query
      .selectAll()
      .select([
        name.as('name'),
        ofCustomer('code').as('customer_code'),
        ofCustomer('name').as('customer_name'),
        menuCount.as('menu_count'),
      ])
      .execute(),
  csv: {
    施設コード: (row) => row.customer_code,
    施設名: (row) => row.customer_name,
    サービス名: (row) => row.name,
    ご家族向けの説明: (row) => row.description,
    メニュー数: (row) => row.menu_count,
  },
  references: { customer_id: 'customers', service_id: 'services' },
  constraints: { customer_services_customer_id_service_id_key: taken('service_id', 'サービス') },
  beforeSave(_ctx, fields, stored) {
    for (const field of ['customer_id', 'service_id'] as const)
      if (stored && stored[field] !== fields[field]) throw invalid(field, '登録した後は変更できません');
  },
});
