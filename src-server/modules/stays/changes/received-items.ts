import type { ChangeOf } from '@shared/api/stays/changes';
import { ShipmentStatus } from '@shared/enums/logistics';
import type { Context } from '@server/core/context';
import { conflict, notFound } from '@server/core/refusal';
import type { ContractId } from '@server/db/known';

/** The change must say what a shipment of this contract says, which may be undone while a request waits. */
export async function requireReceived(
  { db }: Context,
  contractId: ContractId,
  { shipment_item_id, menu_id, spec_id, quantity, distributed_on }: ChangeOf<'receive_item'>,
): Promise<void> {
  const item = await db
    .selectFrom('shipment_items')
    .innerJoin('shipments', 'shipments.id', 'shipment_id')
    .select(['menu_id', 'spec_id', 'quantity', 'status', 'received_on'])
    .where('shipment_items.id', '=', shipment_item_id)
    .where('contract_id', '=', contractId)
    .executeTakeFirstOrThrow(notFound);
  if (item.menu_id !== menu_id || item.spec_id !== spec_id || item.quantity !== quantity)
    throw conflict('受領した品物と内容が違います。');
  if (item.status !== ShipmentStatus.received || item.received_on !== distributed_on)
    throw conflict('この日に受領した記録がありません。');
}
