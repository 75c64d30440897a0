import { sql, type Updateable } from 'kysely';
import { HEAD_OFFICE } from '@shared/enums/roles';
import type { Context } from '@server/core/context';
import { publish } from '@server/core/live';
import { differences, find, findToChange, saveChanges } from '@server/core/records';
import type { Row, Schema } from '@server/db/schema';

export interface Held {
  contract: Row<'contracts'>;
  shipment: Row<'shipments'>;
}

/** The contract is held first, as every change to a stay holds it, and the shipment is then read again. */
export async function hold(ctx: Context, id: number, version: number | null = null): Promise<Held> {
  const contract = await findToChange(ctx, 'contracts', (await find(ctx, 'shipments', id)).contract_id, null);
  return { contract, shipment: await findToChange(ctx, 'shipments', id, version) };
}

export async function recordStep(
  ctx: Context,
  { contract, shipment }: Held,
  values: Updateable<Schema['shipments']>,
  reason: string | null = null,
): Promise<void> {
  const { id } = shipment;
  await saveChanges(ctx, 'shipments', id, values);
  ctx.audit({
    subject: { table: 'shipments', id },
    personId: contract.user_id,
    ...differences(shipment, values),
    reason,
  });
  await announce(ctx, contract);
}

export async function announce(
  ctx: Context,
  { id, customer_id, contractor_user_id }: Row<'contracts'>,
): Promise<void> {
  const family = await ctx.db
    .selectFrom('accounts')
    .select('id')
    .where(
      sql<boolean>`person_id in (select ${contractor_user_id}::integer union all
        select person_id from relatives where contract_id = ${id} and invited_by = ${contractor_user_id})`,
    )
    .execute();
  const accountIds = family.map((account) => account.id);
  await publish(ctx, 'shipments', { roles: HEAD_OFFICE, customerId: customer_id, accountIds });
}
