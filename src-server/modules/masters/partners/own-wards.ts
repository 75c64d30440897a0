import type { Context } from '@server/core/context';
import { find } from '@server/core/records';
import { invalid, notFound } from '@server/core/refusal';
import { isAnyOf } from '@server/db/bulk';
import type { Row } from '@server/db/schema';

export interface Place {
  customer_id: number | null;
  ward_id: number | null;
}

/**
 * The facility that a call names, or that of its ward, or a partner's own; and those of its wards whose
 * users the actor sees. Any other ward is as good as missing.
 */
export async function findPlace(
  ctx: Context,
  { customer_id: given, ward_id }: Place,
): Promise<{ customer: Row<'customers'>; wards: Row<'wards'>[] }> {
  const { customerId, wardIds } = ctx.actor;
  const customer_id =
    given ?? (ward_id === null ? customerId : (await find(ctx, 'wards', ward_id)).customer_id);
  if (customer_id === null) throw invalid('customer_id', '法人を選択してください');
  const customer = await find(ctx, 'customers', customer_id);
  const wards = await ctx
    .from('wards')
    .selectAll()
    .where('customer_id', '=', customer.id)
    .$if(wardIds.length > 0, (query) => query.where(isAnyOf('id', wardIds)))
    .orderBy('name')
    .execute();
  if (ward_id !== null && !wards.some(({ id }) => id === ward_id)) throw notFound();
  return { customer, wards };
}

/** A nurse who is assigned to wards sees their users of today. A record of past days also has those who have left. */
export function isOwnWard({ actor: { wardIds } }: Context, wardId: number | null | undefined): boolean {
  return wardIds.length === 0 || wardIds.some((id) => id === wardId);
}
