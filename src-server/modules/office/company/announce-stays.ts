import { HEAD_OFFICE } from '@shared/enums/roles';
import type { Context } from '@server/core/context';
import { publish } from '@server/core/live';
import type { ContractId, PersonId } from '@server/db/known';

/**
 * Tells open boards, grids and queues to read again, for a contract or for all of a user's.
 * The whole facility hears, since a move concerns the ward that it leaves as well.
 */
export async function announceStays(
  ctx: Context,
  by: 'id' | 'user_id',
  id: ContractId | PersonId,
): Promise<void> {
  const stays = await ctx.db
    .selectFrom('contracts')
    .select('customer_id')
    .distinct()
    .where(by, '=', id)
    .execute();
  for (const { customer_id } of stays)
    await publish(ctx, 'wards', { roles: HEAD_OFFICE, customerId: customer_id });
}
