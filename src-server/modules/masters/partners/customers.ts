import { sql } from 'kysely';
import * as api from '@shared/api/masters/partners';
import { BillType, CanQrEntry, CustomerType } from '@shared/enums/office';
import { implementMaster, taken } from '@server/core/master';

export const customers = implementMaster(api.customers, {
  table: 'customers',
  searched: ['name', 'code', 'address'],
  sorts: { code: 'code', name: 'name' },
  rows: (query) =>
    query
      .selectAll()
      .select(sql<string | null>`(select name from relations where id = relation_id)`.as('relation_name'))
      .execute(),
  csv: {
    施設コード: (row) => row.code,
    施設名: (row) => row.name,
    種別: (row) => CustomerType.labelOf(row.customer_type),
    病床数: (row) => row.beds,
    請求方法: (row) => BillType.labelOf(row.bill_type),
    関係会社: (row) => row.relation_name,
    郵便番号: (row) => row.postal_code,
    住所: (row) => row.address,
    電話番号: (row) => row.phone,
    QR申込み: (row) => CanQrEntry.labelOf(row.can_qr_entry),
  },
  references: { relation_id: 'relations' },
  constraints: {
    customers_company_id_code_key: taken('code', 'コード'),
    customers_billed_through_a_relation: ['relation_id', '請求先の関係会社を選択してください'],
  },
});
