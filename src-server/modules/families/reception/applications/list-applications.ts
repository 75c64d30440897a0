import { sql } from 'kysely';
import * as api from '@shared/api/families/applications';
import { indexBy, present } from '@shared/kit/collections';
import { ApplicationSource, Attention, ProcessStatus } from '@shared/enums/contracts';
import { formatInstant } from '@shared/japanese/format';
import type { Context } from '@server/core/context';
import { equalTo, implementList } from '@server/core/list';
import { isAnyOf } from '@server/db/bulk';
import type { ContractId } from '@server/db/known';
import { NEEDS_ATTENTION } from '@server/modules/stays/stay/contract-conditions';
import { contractMatches } from '@server/modules/stays/stay/contract-search';
import { contractRows } from '@server/modules/stays/contracts/list-contracts';

export const applications = implementList(api.applications, {
  matches: (ctx, { q, process_status, customer_id, source }) =>
    ctx
      .from('contracts')
      .select('contracts.id')
      .where(equalTo({ process_status, customer_id, source }))
      .$if(process_status === null, (query) => query.where(NEEDS_ATTENTION[Attention.application]))
      .$if(q !== null, (query) => query.where(contractMatches(ctx, q ?? ''))),
  sorts: {
    // Oldest first, and last of all those that wait for someone outside the office.
    turn: sql`(process_status = ${sql.lit(ProcessStatus.returned)} or contractor_user_id is null)`,
    applied: 'contracts.id',
    start_on: 'start_on',
  },
  rows: applicationRows,
  csv: {
    契約番号: (row) => row.contract_no,
    受付: (row) => ProcessStatus.labelOf(row.process_status),
    担当者: (row) => row.handler_name,
    申込元: (row) => ApplicationSource.labelOf(row.source),
    申込日時: (row) => row.applied_at && formatInstant(row.applied_at),
    利用者氏名: (row) => row.user_name,
    利用者カナ: (row) => row.user_kana,
    契約者氏名: (row) => row.contractor_name,
    法人: (row) => row.customer_name,
    病棟: (row) => row.ward_name,
    プラン: (row) => row.plan_name,
    開始日: (row) => row.start_on,
  },
});

export async function applicationRows(
  ctx: Context,
  ids: readonly ContractId[],
): Promise<api.ApplicationRow[]> {
  const rows = await ctx
    .from('contracts')
    .leftJoin('accounts', 'accounts.id', 'contracts.handler_id')
    .select(['contracts.id', 'contracts.version', 'source', 'applied_at', 'applied_by', 'handler_id'])
    .select('accounts.name as handler_name')
    .where(isAnyOf('contracts.id', ids))
    .execute();
  const contracts = indexBy(await contractRows(ctx, ids), ({ id }) => id);
  return rows.map((row) => ({
    ...present(contracts.get(row.id)),
    ...row,
    applied_at: row.applied_at?.toISOString() ?? null,
  }));
}
