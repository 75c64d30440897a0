import type { Context } from '../../../core/context';
import { find } from '../../../core/records';
import { invalid, notFound } from '../../../core/refusal';
import type { Row } from '../../../db/schema';

export const NO_WARD = '病棟なし';

interface Places {
  customer: Row<'customers'>;
  /** Those that the actor works on, by name. */
  wards: Row<'wards'>[];
}

/** The facility that a call names, or that of its ward, or a partner's own. */
export async function findPlaces(
  ctx: Context,
  { customer_id, ward_id }: { customer_id: number | null; ward_id: number | null },
): Promise<Places> {
  const { customerId, wardIds } = ctx.actor;
  const id = customer_id ?? (ward_id === null ? customerId : (await find(ctx, 'wards', ward_id)).customer_id);
  if (id === null) throw invalid('customer_id', '法人を選択してください');

  const customer = await find(ctx, 'customers', id);
  const all = await ctx.from('wards').selectAll().where('customer_id', '=', id).orderBy('name').execute();
  const wards = all.filter((ward) => wardIds.length === 0 || wardIds.includes(ward.id));
  if (ward_id !== null && !wards.some((ward) => ward.id === ward_id)) throw notFound();
  return { customer, wards };
}
