import * as api from '@shared/api/stays/relocations';
import { present } from '@shared/kit/collections';
import { ProcessStatus } from '@shared/enums/contracts';
import { formatInstant } from '@shared/japanese/format';
import { equalTo, implementList } from '@server/core/list';
import { isAnyOf } from '@server/db/bulk';
import { contractMatches } from '../stay/contract-search';

export const relocations = implementList(api.relocations, {
  matches(ctx, { q, customer_id }) {
    const all = ctx.from('transfers').select('id');
    let found = ctx.from('contracts').select('contracts.id');
    if (q !== null) found = found.where(contractMatches(ctx, q));
    found = found.where(equalTo({ customer_id }));
    if (q === null && customer_id === null) return all;
    return all.where((eb) => eb('from_contract_id', 'in', found).or('to_contract_id', 'in', found));
  },
  sorts: { transferred_at: 'transferred_at' },
  async rows(ctx, ids) {
    const rows = await ctx
      .from('transfers')
      .innerJoin('contracts as old', 'old.id', 'transfers.from_contract_id')
      .innerJoin('contracts as new', 'new.id', 'transfers.to_contract_id')
      .innerJoin('customers as origin', 'origin.id', 'old.customer_id')
      .innerJoin('customers as destination', 'destination.id', 'new.customer_id')
      .innerJoin('people', 'people.id', 'new.user_id')
      .selectAll('transfers')
      .select([
        'new.user_id',
        'people.code',
        'people.name',
        'old.end_on',
        'new.start_on',
        'new.process_status',
      ])
      .select([
        'old.contract_no as old_no',
        'new.contract_no as new_no',
        'origin.name as origin',
        'destination.name as destination',
      ])
      .where(isAnyOf('transfers.id', ids))
      .execute();
    return rows.map((row) => ({
      ...row,
      user: { id: row.user_id, code: row.code, name: row.name },
      from: {
        id: row.from_contract_id,
        contract_no: row.old_no,
        customer_name: row.origin,
        end_on: row.end_on,
      },
      to: {
        id: row.to_contract_id,
        contract_no: row.new_no,
        customer_name: row.destination,
        start_on: present(row.start_on),
        cancelled: row.process_status === ProcessStatus.cancelled,
      },
      transferred_at: row.transferred_at.toISOString(),
    }));
  },
  csv: {
    登録日時: (row) => formatInstant(row.transferred_at),
    利用者コード: (row) => row.user.code,
    利用者氏名: (row) => row.user.name,
    転院元: (row) => row.from.customer_name,
    転院元の契約番号: (row) => row.from.contract_no,
    終了日: (row) => row.from.end_on,
    転院先: (row) => row.to.customer_name,
    転院先の契約番号: (row) => row.to.contract_no,
    開始日: (row) => row.to.start_on,
    状態: (row) => (row.to.cancelled ? '取消' : null),
    理由: (row) => row.reason,
    担当者: (row) => row.transferred_by,
  },
});
