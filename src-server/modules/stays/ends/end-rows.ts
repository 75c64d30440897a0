import type { ContractRow } from '@shared/api/stays/contracts';
import type { EndRow } from '@shared/api/stays/ends';
import { indexBy, present } from '@shared/kit/collections';
import { EndReason } from '@shared/enums/contracts';
import { EndState } from '@shared/enums/reception';
import type { IsoDate } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import type { CsvColumns } from '@server/core/csv';
import { isAnyOf } from '@server/db/bulk';
import type { ContractId } from '@server/db/known';
import { contractRows } from '../contracts/list-contracts';

function stateOf({ end_on, end_confirmed }: { end_on: IsoDate | null; end_confirmed: boolean }): EndState {
  if (end_on === null) return EndState.open;
  return end_confirmed ? EndState.confirmed : EndState.waiting;
}

async function contractsById(ctx: Context, ids: readonly ContractId[]): Promise<(id: number) => ContractRow> {
  const rows = indexBy(await contractRows(ctx, ids), ({ id }) => id);
  return (id) => present(rows.get(id));
}

export async function contractEndRows(ctx: Context, ids: readonly ContractId[]): Promise<EndRow[]> {
  const ends = await ctx
    .from('contracts')
    .select(['id', 'version', 'end_on', 'end_reason', 'end_confirmed'])
    .where(isAnyOf('id', ids))
    .execute();
  const contractOf = await contractsById(ctx, ids);
  return ends.map((end) => {
    const contract = contractOf(end.id);
    return { ...contract, ...end, contract_id: end.id, menu_name: contract.plan_name, state: stateOf(end) };
  });
}

export async function detailEndRows(ctx: Context, ids: readonly number[]): Promise<EndRow[]> {
  const details = await ctx
    .from('contract_details')
    .innerJoin('contracts as stay', 'stay.id', 'contract_details.contract_id')
    .innerJoin('menus', 'menus.id', 'contract_details.menu_id')
    .leftJoin('customer_menus', (join) =>
      join
        .onRef('customer_menus.menu_id', '=', 'menus.id')
        .onRef('customer_menus.customer_id', '=', 'stay.customer_id'),
    )
    .selectAll('contract_details')
    .select((eb) => ['stay.version', eb.fn.coalesce('customer_menus.name', 'menus.name').as('menu_name')])
    .where(isAnyOf('contract_details.id', ids))
    .execute();
  const contractOf = await contractsById(
    ctx,
    details.map(({ contract_id }) => contract_id),
  );
  return details.map((detail) => ({ ...contractOf(detail.contract_id), ...detail, state: stateOf(detail) }));
}

export const END_COLUMNS: CsvColumns<EndRow> = {
  契約番号: (row) => row.contract_no,
  利用者氏名: (row) => row.user_name,
  法人: (row) => row.customer_name,
  病棟: (row) => row.ward_name,
  メニュー: (row) => row.menu_name,
  開始日: (row) => row.start_on,
  終了日: (row) => row.end_on,
  終了理由: (row) => row.end_reason && EndReason.labelOf(row.end_reason),
  状態: (row) => EndState.labelOf(row.state),
};
