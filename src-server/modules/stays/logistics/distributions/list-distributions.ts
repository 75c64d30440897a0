import { sql } from 'kysely';
import * as api from '@shared/api/stays/distributions';
import { unique } from '@shared/kit/collections';
import { PriceType } from '@shared/enums/billing';
import { ProcessStatus } from '@shared/enums/contracts';
import { DistributionSource } from '@shared/enums/logistics';
import type { Context } from '@server/core/context';
import { equalTo, implementList } from '@server/core/list';
import { isAnyOf } from '@server/db/bulk';
import { contains } from '@server/db/contains';
import { loadTariffs, priceOn } from '@server/modules/masters/tariffs/tariff';
import { MENU_NAME, PIECE_UNIT } from '../goods-names';

export const distributions = implementList(api.distributions, {
  matches(ctx, { q, user_id, contract_id, from, to, charged }) {
    const conditions = [
      user_id !== null && sql<boolean>`contract_id in (select id from contracts where user_id = ${user_id})`,
      from !== null && sql<boolean>`distributed_on >= ${from}`,
      to !== null && sql<boolean>`distributed_on <= ${to}`,
      charged && sql<boolean>`menu_id in (select id from menus where price_type = ${PriceType.perPiece})`,
      q !== null &&
        sql<boolean>`exists (
          select from menus, contracts, lateral (select ${MENU_NAME} "name") goods
          where menus.id = menu_id and contracts.id = contract_id and ${contains('goods.name', q)})`,
    ];
    return ctx
      .from('distributions')
      .select('distributions.id')
      .where(equalTo({ contract_id }))
      .where((eb) => eb.and(conditions.filter((condition) => condition !== false)));
  },
  sorts: { distributed_on: 'distributed_on' },
  rows: distributionRows,
  csv: {
    配布日: (row) => row.distributed_on,
    契約番号: (row) => row.contract_no,
    利用者氏名: (row) => row.user_name,
    法人: (row) => row.customer_name,
    病棟: (row) => row.ward_name,
    部屋: (row) => row.room,
    品物: (row) => row.menu_name,
    規格: (row) => row.spec_name,
    数量: (row) => row.quantity,
    料金種別: (row) => PriceType.labelOf(row.price_type),
    金額: (row) => row.amount,
    記録: (row) => DistributionSource.labelOf(row.source),
    出荷番号: (row) => row.shipment_no,
  },
});

async function distributionRows(ctx: Context, ids: number[]): Promise<api.DistributionRow[]> {
  const rows = await ctx.db
    .selectFrom('distributions')
    .innerJoin('contracts', 'contracts.id', 'distributions.contract_id')
    .innerJoin('people', 'people.id', 'contracts.user_id')
    .innerJoin('customers', 'customers.id', 'contracts.customer_id')
    .innerJoin('menus', 'menus.id', 'distributions.menu_id')
    .leftJoin('specs', 'specs.id', 'distributions.spec_id')
    .leftJoin('shipment_items', 'shipment_items.id', 'shipment_item_id')
    .leftJoin('shipments', 'shipments.id', 'shipment_id')
    .leftJoinLateral(
      sql<{ ward_id: number; room: string }>`placement_on(contracts.id, distributed_on)`.as('place'),
      (join) => join.onTrue(),
    )
    .leftJoin('wards', 'wards.id', 'place.ward_id')
    .selectAll('distributions')
    .select([
      'contract_no',
      'process_status',
      'contracts.customer_id',
      'price_type',
      'shipment_no',
      'place.room',
    ])
    .select(['people.name as user_name', 'customers.name as customer_name', 'wards.name as ward_name'])
    .select([MENU_NAME.as('menu_name'), PIECE_UNIT.as('unit'), 'specs.name as spec_name'])
    .where(isAnyOf('distributions.id', ids))
    .execute();
  const tariffOf = await loadTariffs(ctx, unique(rows.map(({ customer_id }) => customer_id)));

  return rows.map((row) => {
    const charged = row.price_type === PriceType.perPiece && row.process_status === ProcessStatus.accepted;
    const price = charged ? priceOn(tariffOf(row.customer_id), row.menu_id, row.distributed_on) : null;
    return { ...row, amount: price && price.unit_price * row.quantity, source: sourceOf(row) };
  });
}

function sourceOf(row: { distribution_no: string | null; shipment_no: string | null }): DistributionSource {
  if (row.shipment_no !== null) return DistributionSource.shipment;
  return row.distribution_no === null ? DistributionSource.entry : DistributionSource.import;
}
