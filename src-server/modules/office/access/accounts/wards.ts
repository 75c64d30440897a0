import { unique } from '@shared/kit/collections';
import { Role } from '@shared/enums/roles';
import type { Context } from '@server/core/context';
import { insertMany } from '@server/db/bulk';

export async function assignWards(ctx: Context, account_id: number, wardIds: number[]): Promise<void> {
  await ctx.db.deleteFrom('account_wards').where('account_id', '=', account_id).execute();
  const rows = unique(wardIds).map((ward_id) => ({ company_id: ctx.companyId, account_id, ward_id }));
  await insertMany(ctx.db, 'account_wards', rows);
}

/** An account's wards as the action log keeps them. Only role 35 has any. */
export async function wardsInWords({ db }: Context, id: number, role: Role): Promise<string | null> {
  if (role !== Role.CustomerGu) return null;
  const wards = await db
    .selectFrom('account_wards')
    .innerJoin('wards', 'wards.id', 'account_wards.ward_id')
    .select('name')
    .where('account_id', '=', id)
    .orderBy('wards.id')
    .execute();
  return wards.map(({ name }) => name).join('、') || 'すべての病棟';
}
