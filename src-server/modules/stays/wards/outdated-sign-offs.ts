import type { Month } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import { isAnyOf } from '@server/db/bulk';
import type { CustomerId } from '@server/db/known';
import { loadFacilityMonth } from './facility-month';

/** The facilities whose charges for a month are no longer those that they signed for. */
export async function outdatedSignOffs(
  ctx: Context,
  month: Month,
  among?: readonly CustomerId[],
): Promise<CustomerId[]> {
  const touched = await ctx
    .from('sign_offs')
    .select('customer_id')
    .where('month', '=', month)
    .where('touched', '=', true)
    .$if(among !== undefined, (query) => query.where(isAnyOf('customer_id', among ?? [])))
    .execute();
  const outdated = [];
  for (const { customer_id } of touched)
    if ((await loadFacilityMonth(ctx, customer_id, month)).status.sign_off?.outdated)
      outdated.push(customer_id);
  return outdated;
}
