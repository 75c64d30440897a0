import * as api from '@shared/api/families/requests';
import { indexBy, present } from '@shared/kit/collections';
import { RequestOrigin, RequestStatus } from '@shared/enums/contracts';
import { STAFF } from '@shared/enums/roles';
import { formatInstant } from '@shared/japanese/format';
import type { Context } from '@server/core/context';
import { equalTo, implementList } from '@server/core/list';
import { isAnyOf } from '@server/db/bulk';
import { contractMatches } from '@server/modules/stays/stay/contract-search';
import { contractRows } from '@server/modules/stays/contracts/list-contracts';

export const requests = implementList(api.requests, {
  matches(ctx, { q, status, answered, origin, customer_id, contract_id }) {
    const contracts = ctx
      .from('contracts')
      .select('contracts.id')
      .where(equalTo({ customer_id }))
      .$if(q !== null, (query) => query.where(contractMatches(ctx, q ?? '')));
    return ctx
      .from('change_requests')
      .select('change_requests.id')
      .where(equalTo({ status, origin, contract_id }))
      .$if(answered, (query) => query.where('status', '<>', RequestStatus.pending))
      .$if(q !== null || customer_id !== null, (query) => query.where('contract_id', 'in', contracts));
  },
  sorts: { requested_at: 'requested_at', answered_at: 'answered_at' },
  rows: requestRows,
  csv: {
    申請日時: (row) => formatInstant(row.requested_at),
    申請元: (row) => RequestOrigin.labelOf(row.origin),
    申請者: (row) => row.requested_by,
    契約番号: (row) => row.contract_no,
    利用者氏名: (row) => row.user_name,
    法人: (row) => row.customer_name,
    内容: (row) => row.summary,
    理由: (row) => row.reason,
    状態: (row) => RequestStatus.labelOf(row.status),
    回答: (row) => row.answer,
    回答者: (row) => row.answered_by,
    回答日時: (row) => row.answered_at && formatInstant(row.answered_at),
  },
});

export async function requestRows(ctx: Context, ids: readonly number[]): Promise<api.RequestRow[]> {
  const rows = await ctx.from('change_requests').selectAll().where(isAnyOf('id', ids)).execute();
  const contracts = indexBy(
    await contractRows(
      ctx,
      rows.map(({ contract_id }) => contract_id),
    ),
    ({ id }) => id,
  );
  return rows.map((row) => ({
    ...present(contracts.get(row.contract_id)),
    ...row,
    requested_at: row.requested_at.toISOString(),
    answered_at: row.answered_at?.toISOString() ?? null,
    // The reason for accepting a late request is a note between staff.
    answer: STAFF.includes(ctx.actor.role) || row.status !== RequestStatus.accepted ? row.answer : null,
    answered_by: STAFF.includes(ctx.actor.role) ? row.answered_by : null,
  }));
}
