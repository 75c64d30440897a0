import { sql, type Expression, type SqlBool } from 'kysely';
import type { Dashboard } from '@shared/api/reports/reports';
import { Attention, ProcessStatus, RequestStatus } from '@shared/enums/contracts';
import type { Context } from '../../core/context';
import {
  detailEndWaits,
  endWaits,
  isAccepted,
  NEEDS_ATTENTION,
} from '@server/modules/stays/stay/contract-conditions';

/** Each is counted apart, with its list's condition, so that each starts from its own small index. */
export function waitingWork(ctx: Context): Promise<Dashboard['waiting']> {
  const count = sql<number>`count(*)`.as('count');
  const contracts = (condition: Expression<SqlBool>): Expression<unknown> =>
    ctx.from('contracts').select(count).where(condition);
  const counts = {
    applications: contracts(NEEDS_ATTENTION[Attention.application]),
    returned: contracts(sql`process_status = ${sql.lit(ProcessStatus.returned)}`),
    requests: ctx.from('change_requests').select(count).where('status', '=', RequestStatus.pending),
    contract_ends: contracts(sql`${isAccepted} and ${endWaits}`),
    detail_ends: ctx
      .from('contract_details')
      .select(count)
      .where(detailEndWaits)
      .where(sql<SqlBool>`(select ${isAccepted} from contracts where id = contract_id)`),
    absences: contracts(NEEDS_ATTENTION[Attention.absence]),
  } satisfies Record<keyof Dashboard['waiting'], unknown>;
  return ctx.db
    .selectNoFrom(Object.entries(counts).map(([name, query]) => sql`${query}`.as(name)))
    .$castTo<Dashboard['waiting']>()
    .executeTakeFirstOrThrow();
}
