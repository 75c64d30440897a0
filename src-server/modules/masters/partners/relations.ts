import { sql } from 'kysely';
import * as api from '@shared/api/masters/partners';
import { BillType } from '@shared/enums/office';
import { implementMaster } from '@server/core/master';
import { conflict } from '@server/core/refusal';

export const relations = implementMaster(api.relations, {
  table: 'relations',
  searched: ['name', 'address'],
  sorts: { name: 'name' },
  rows: (query) =>
    query
      .selectAll()
      .select(
        sql<
          string[]
        >`array(select name from customers where relation_id = relations.id and not retired order by code)`.as(
          'customer_names',
        ),
      )
      .execute(),
  csv: {
    会社名: (row) => row.name,
    郵便番号: (row) => row.postal_code,
    住所: (row) => row.address,
    電話番号: (row) => row.phone,
    担当する法人: (row) => row.customer_names.join('、'),
  },
  async beforeRetire(ctx, { id }) {
    const billed = await ctx
      .from('customers')
      .select('name')
      .where((row) => row.and({ relation_id: id, bill_type: BillType.relation, retired: false }))
      .executeTakeFirst();
    if (billed)
      throw conflict(`${billed.name}の請求書の宛先になっています。先に法人の請求方法を変更してください。`);
  },
});
