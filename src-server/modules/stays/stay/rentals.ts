// Holds stays that are about to be saved against those that are stored. The rule is in `doubles.ts`.
import { indexBy, present, unique } from '@shared/kit/collections';
import { ProcessStatus } from '@shared/enums/contracts';
import { groupOf } from '@shared/rules/exclusive-groups';
import { isHeadOffice, isPartner } from '@server/core/actor';
import type { Context } from '@server/core/context';
import { invalid } from '@server/core/refusal';
import { isAnyOf } from '@server/db/bulk';
import type { ContractId, PersonId } from '@server/db/known';
import type { Db, Row } from '@server/db/schema';
import { isAccepted } from './contract-conditions';
import { describeDouble, newDouble, type Double, type Rental } from './doubles';
import { type RentedMenu } from '@server/modules/masters/tariffs/tariff';
import type { Stay } from './stay';

type Owner = Pick<Row<'contracts'>, 'contract_no' | 'user_id' | 'customer_id'>;
export type StoredRental = Rental & Owner & { contract_id: ContractId };

async function loadMenus(db: Db, rows: readonly { menu_id: number }[]): Promise<(id: number) => RentedMenu> {
  const ids = unique(rows.map(({ menu_id }) => menu_id));
  const menus = await db.selectFrom('menus').selectAll().where(isAnyOf('id', ids)).execute();
  const byId = indexBy(
    menus.map((menu) => ({ ...menu, group: groupOf(menu) })),
    ({ id }) => id,
  );
  return (id) => present(byId.get(id));
}

/** What these people are billed for. Not scoped: a ward's stay must not double one that it cannot see. */
export async function loadRentals(db: Db, userIds: readonly PersonId[]): Promise<StoredRental[]> {
  const details = await db
    .selectFrom('contracts')
    .innerJoin('contract_details as detail', 'detail.contract_id', 'contracts.id')
    .select(['contract_id', 'contract_no', 'user_id', 'customer_id'])
    .select(['menu_id', 'detail.start_on', 'detail.end_on'])
    .where(isAnyOf('user_id', userIds))
    .where(isAccepted)
    .orderBy('detail.id')
    .execute();
  const menuOf = await loadMenus(db, details);
  return details.map((detail) => ({ ...detail, menu: menuOf(detail.menu_id) }));
}

export const byPersonAndFacility = ({ user_id, customer_id }: StoredRental): string =>
  `${user_id} ${customer_id}`;

/** An application is not billed, so only its acceptance can double another contract. */
export async function doubleMadeBy(
  { db }: Context,
  { contract_no, user_id, customer_id }: Owner,
  before: Stay,
  after: Stay,
): Promise<Double | null> {
  if (after.process_status === ProcessStatus.cancelled) return null;
  const stored = after.process_status === ProcessStatus.accepted ? await loadRentals(db, [user_id]) : [];
  const others = stored.filter((row) => row.customer_id === customer_id && row.contract_no !== contract_no);
  const menuOf = await loadMenus(db, [...before.details, ...after.details]);
  const rentalsOf = ({ details }: Stay): Rental[] =>
    details.map((detail) => ({ ...detail, contract_no, menu: menuOf(detail.menu_id) }));
  const was = before.process_status === after.process_status ? rentalsOf(before) : [];
  return newDouble([...others, ...was], [...others, ...rentalsOf(after)]);
}

export async function requireNoDouble(
  ctx: Context,
  contract: Owner,
  before: Stay,
  after: Stay,
  field: string,
): Promise<void> {
  const double = await doubleMadeBy(ctx, contract, before, after);
  if (!double) return;
  // The other contract may be another relative's.
  const isStaff = isHeadOffice(ctx.actor) || isPartner(ctx.actor);
  throw invalid(
    field,
    isStaff || double.pair[0].contract_no === double.pair[1].contract_no
      ? describeDouble(double, contract.contract_no)
      : 'この内容は、こちらでは承れません。お電話でご相談ください',
  );
}
