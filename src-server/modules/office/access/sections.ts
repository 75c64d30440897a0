import { sql } from 'kysely';
import * as api from '@shared/api/office/sections';
import { isPartner } from '@server/core/actor';
import { implementMaster, taken } from '@server/core/master';
import { invalid } from '@server/core/refusal';

const facility = (column: string): unknown =>
  sql`(select ${sql.ref(column)} from customers where id = sections.customer_id)`;

export const sections = implementMaster(api.sections, {
  table: 'sections',
  searched: ['name'],
  sorts: { customer: sql`(coalesce(${facility('code')}, ''), name)`, name: 'name' },
  rows: (query) =>
    query
      .selectAll()
      .select([
        sql<string | null>`${facility('name')}`.as('customer_name'),
        sql<number>`(select count(*) from accounts where company_id = sections.company_id
          and section_id = sections.id and disabled_at is null)`.as('member_count'),
      ])
      .execute(),
  csv: {
    所属: (row) => row.customer_name ?? '本社',
    部署: (row) => row.name,
    人数: (row) => row.member_count,
  },
  references: { customer_id: 'customers' },
  constraints: { sections_name_is_taken: taken('name', '部署') },
  beforeSave({ actor }, { customer_id }, stored) {
    if (isPartner(actor) && customer_id === null) throw invalid('customer_id', '法人を選択してください');
    if (stored && stored.customer_id !== customer_id)
      throw invalid('customer_id', '部署の所属は変更できません');
  },
});
