import * as api from '@shared/api/stays/ward-board';
import { isHeadOffice } from '@server/core/actor';
import type { Context } from '@server/core/context';
import { find } from '@server/core/records';
import { implement } from '@server/core/use-case';
import { isAnyOf } from '@server/db/bulk';
import type { ContractId, CustomerId } from '@server/db/known';
import { enter } from '../changes/make-change';
import { planChange } from '../changes/plan-change';
import { undoableSince } from '../changes/undo';

const ENTRIES_SHOWN = 100;

/** For a ward, those made on it and those about anyone who is now there. */
export async function recentEntries(
  ctx: Context,
  customerId: CustomerId,
  wardId: number | null,
  presentIds: readonly ContractId[],
): Promise<api.WardEntry[]> {
  const entries = await ctx
    .from('ward_entries')
    .innerJoin('contracts as stay', 'stay.id', 'contract_id')
    .innerJoin('people', 'people.id', 'stay.user_id')
    .select(['ward_entries.id', 'contract_id', 'name', 'label', 'summary'])
    .select(['entered_by', 'entered_at', 'undone', 'by_head_office'])
    .where('ward_entries.customer_id', '=', customerId)
    .where('entered_at', '>=', undoableSince(ctx))
    .$if(wardId !== null, (query) =>
      query.where((eb) => eb('ward_id', '=', wardId).or(isAnyOf('contract_id', presentIds))),
    )
    .orderBy('ward_entries.id', 'desc')
    .limit(ENTRIES_SHOWN)
    .execute();
  return entries.map((entry) => ({
    ...entry,
    entered_at: entry.entered_at.toISOString(),
    may_undo:
      entry === entries.find(({ contract_id, undone }) => contract_id === entry.contract_id && !undone) &&
      (isHeadOffice(ctx.actor) || !entry.by_head_office),
  }));
}

export const undoEntry = implement(api.undoEntry, async (ctx, { id, reason }) => {
  const { contract_id } = await find(ctx, 'ward_entries', id);
  const contract = await ctx.db
    .selectFrom('contracts')
    .selectAll()
    .where('id', '=', contract_id)
    .forNoKeyUpdate()
    .executeTakeFirstOrThrow();
  return { data: await enter(ctx, await planChange(ctx, contract, { kind: 'undo', entry_id: id }), reason) };
});
