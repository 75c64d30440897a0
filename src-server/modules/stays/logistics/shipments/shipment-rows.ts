import { sql } from 'kysely';
import type { ShipmentRow } from '@shared/api/stays/shipments';
import { groupBy } from '@shared/kit/collections';
import { PriceType } from '@shared/enums/billing';
import { ProcessStatus } from '@shared/enums/contracts';
import { OPEN_SHIPMENTS } from '@shared/enums/logistics';
import type { Context } from '@server/core/context';
import { isAnyOf } from '@server/db/bulk';
import { MENU_NAME, PIECE_UNIT } from '../goods-names';

/** Shipments that the caller has found, the latest first. */
export async function shipmentRows({ db, today }: Context, ids: readonly number[]): Promise<ShipmentRow[]> {
  const shipments = db
    .selectFrom('shipments')
    .innerJoin('contracts', 'contracts.id', 'shipments.contract_id')
    .where(isAnyOf('shipments.id', ids));
  const rows = await shipments
    .innerJoin('people', 'people.id', 'user_id')
    .innerJoin('customers', 'customers.id', 'contracts.customer_id')
    .leftJoinLateral(
      sql<{ ward_id: number; room: string }>`placement_on(contracts.id, ${today})`.as('place'),
      (join) => join.onTrue(),
    )
    .leftJoin('wards', 'wards.id', 'place.ward_id')
    .selectAll('shipments')
    .select(['contract_no', 'user_id', 'process_status', 'contracts.end_on', 'place.room'])
    .select(['people.name as user_name', 'customers.name as customer_name', 'wards.name as ward_name'])
    .orderBy('shipments.id', 'desc')
    .execute();
  const items = await shipments
    .innerJoin('shipment_items', 'shipment_id', 'shipments.id')
    .innerJoin('menus', 'menus.id', 'menu_id')
    .leftJoin('specs', 'specs.id', 'spec_id')
    .select([
      'shipment_id',
      'quantity',
      'specs.name as spec_name',
      MENU_NAME.as('menu_name'),
      PIECE_UNIT.as('unit'),
    ])
    .select(sql<boolean>`price_type = ${PriceType.perPiece}`.as('charged'))
    .orderBy('shipment_items.id')
    .execute();

  const itemsOf = groupBy(items, ({ shipment_id }) => shipment_id);
  return rows.map((row) => {
    const open = OPEN_SHIPMENTS.includes(row.status);
    return {
      ...row,
      items: itemsOf.get(row.id) ?? [],
      overdue: open && (row.wanted_on ?? today) < today,
      stay_over: open && (row.process_status === ProcessStatus.cancelled || (row.end_on ?? today) < today),
    };
  });
}
