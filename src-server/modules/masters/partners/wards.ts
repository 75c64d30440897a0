import { sql } from 'kysely';
import * as api from '@shared/api/masters/partners';
import { implementMaster, taken } from '@server/core/master';
import { invalid } from '@server/core/refusal';

export const wards = implementMaster(api.wards, {
  table: 'wards',
  searched: ['name'],
  sorts: { customer: sql`((select code from customers where id = wards.customer_id), name)`, name: 'name' },
  rows: (query) =>
    query
      .innerJoin('customers', 'customers.id', 'wards.customer_id')
      .selectAll('wards')
      .select('customers.name as customer_name')
      .execute(),
  csv: { 法人: (row) => row.customer_name, 病棟: (row) => row.name },
  references: { customer_id: 'customers' },
  constraints: { wards_customer_id_name_key: taken('name', '病棟') },
  beforeSave(_ctx, { customer_id }, stored) {
    if (stored && stored.customer_id !== customer_id)
      throw invalid('customer_id', '病棟を別の法人に移すことはできません');
  },
});
