import { sql } from 'kysely';
import * as api from '@shared/api/stays/shipments';
import { Carrier, OPEN_SHIPMENTS, ShipmentStatus } from '@shared/enums/logistics';
import { parseTrackingNumber } from '@shared/japanese/numbers';
import { describeItem } from '@shared/wording/shipments';
import { equalTo, implementList } from '@server/core/list';
import { find } from '@server/core/records';
import { implement } from '@server/core/use-case';
import { isAnyOf } from '@server/db/bulk';
import { contractMatches } from '../../stay/contract-search';
import { codesLike } from '@server/core/person-search';
import { shipmentRows } from './shipment-rows';

export const shipments = implementList(api.shipments, {
  matches(ctx, { q, shipment_id, customer_id, user_id, contract_id, status, open, overdue, from, to }) {
    const tracked = parseTrackingNumber(q ?? '');
    const conditions = [
      (customer_id !== null || user_id !== null) &&
        sql<boolean>`contract_id in (select id from contracts where ${equalTo({ customer_id, user_id })})`,
      (open || overdue) && isAnyOf('status', OPEN_SHIPMENTS),
      overdue && sql<boolean>`wanted_on < ${ctx.today}`,
      from !== null && sql<boolean>`ordered_on >= ${from}`,
      to !== null && sql<boolean>`ordered_on <= ${to}`,
      q !== null &&
        sql<boolean>`shipments.id in (
          select id from shipments where company_id = ${ctx.companyId} and shipment_no = any(${codesLike(q)})
          union select id from shipments where tracking_no = ${tracked.ok ? tracked.value : null}
          union select shipments.id from shipments join contracts on contracts.id = contract_id
            where ${contractMatches(ctx, q)})`,
    ];
    return ctx
      .from('shipments')
      .select('shipments.id')
      .where(equalTo({ 'shipments.id': shipment_id, contract_id, status }))
      .where((eb) => eb.and(conditions.filter((condition) => condition !== false)));
  },
  sorts: { ordered_on: 'ordered_on', wanted_on: 'wanted_on' },
  rows: shipmentRows,
  csv: {
    注文番号: (row) => row.shipment_no,
    状態: (row) => ShipmentStatus.labelOf(row.status),
    契約番号: (row) => row.contract_no,
    利用者氏名: (row) => row.user_name,
    法人: (row) => row.customer_name,
    病棟: (row) => row.ward_name,
    部屋: (row) => row.room,
    品物: (row) => row.items.map(describeItem).join('、'),
    注文日: (row) => row.ordered_on,
    注文者: (row) => row.ordered_by,
    希望日: (row) => row.wanted_on,
    連絡事項: (row) => row.note,
    出荷日: (row) => row.shipped_on,
    配送業者: (row) => row.carrier && Carrier.labelOf(row.carrier),
    伝票番号: (row) => row.tracking_no,
    受領日: (row) => row.received_on,
    受領者: (row) => row.received_by,
    取消理由: (row) => row.cancel_reason,
  },
});

export const getOwnShipments = implement(api.getOwnShipments, async (ctx, { id: asked }) => {
  const { id, user_id, customer_id } = await find(ctx, 'contracts', asked);
  const names = await ctx.db
    .selectFrom(['people', 'customers'])
    .select(['people.name as user_name', 'customers.name as customer_name'])
    .where('people.id', '=', user_id)
    .where('customers.id', '=', customer_id)
    .executeTakeFirstOrThrow();
  const found = await ctx.from('shipments').select('id').where('contract_id', '=', id).execute();
  return {
    data: {
      ...names,
      shipments: await shipmentRows(
        ctx,
        found.map((each) => each.id),
      ),
    },
  };
});
