// The small masters that describe goods.
import { sql } from 'kysely';
import * as api from '@shared/api/masters/catalog';
import { implementMaster, taken } from '@server/core/master';

const byName = { searched: ['name'], sorts: { name: 'name' } };

export const units = implementMaster(api.units, {
  ...byName,
  table: 'units',
  rows: (query) => query.selectAll().execute(),
  csv: { 単位: (row) => row.name },
  constraints: { units_company_id_name_key: taken('name', '単位') },
});

export const services = implementMaster(api.services, {
  ...byName,
  table: 'services',
  rows: (query) =>
    query
      .selectAll()
      .select(
        sql<number>`(select count(*) from menus where service_id = services.id and not retired)`.as(
          'menu_count',
        ),
      )
      .execute(),
  csv: { サービス名: (row) => row.name, 説明: (row) => row.description, メニュー数: (row) => row.menu_count },
  constraints: { services_company_id_name_key: taken('name', 'サービス') },
});

export const types = implementMaster(api.types, {
  ...byName,
  table: 'types',
  rows: (query) =>
    query
      .selectAll()
      .select(
        sql<
          string[]
        >`array(select name from specs where type_id = types.id and not retired order by position, id)`.as(
          'spec_names',
        ),
      )
      .execute(),
  csv: { 種類: (row) => row.name, 規格: (row) => row.spec_names.join('、') },
  constraints: { types_company_id_name_key: taken('name', '種類') },
});

const typeName = sql<string>`(select name from types where id = specs.type_id)`;

export const specs = implementMaster(api.specs, {
  table: 'specs',
  searched: ['name'],
  sorts: { type: sql`(${typeName}, position)`, name: 'name' },
  rows: (query) => query.selectAll().select(typeName.as('type_name')).execute(),
  csv: { 種類: (row) => row.type_name, 規格: (row) => row.name, 表示順: (row) => row.position },
  references: { type_id: 'types' },
  constraints: { specs_type_id_name_key: taken('name', '規格') },
});
