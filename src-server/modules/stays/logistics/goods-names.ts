import { sql, type RawBuilder } from 'kysely';
import { PriceType } from '@shared/enums/billing';
import type { Context } from '@server/core/context';
import type { Tariff } from '@server/modules/masters/tariffs/tariff';

export const isPerPiece = ({ menus }: Tariff, menuId: number): boolean =>
  menus.get(menuId)?.price_type === PriceType.perPiece;

/** For a query that joins `menus` and `contracts`: what the contract's facility calls the menu. */
export const MENU_NAME: RawBuilder<string> = sql`coalesce((
  select name from customer_menus own
  where (own.company_id, own.customer_id, own.menu_id) = (contracts.company_id, contracts.customer_id, menus.id)
), menus.name)`;

/** For a row of `menus`. A rented menu's unit is the day or the month, which counts no goods. */
export const PIECE_UNIT: RawBuilder<string | null> = sql`(
  select name from units where units.id = menus.unit_id and menus.price_type = ${PriceType.perPiece})`;

export async function loadUnits({ db, companyId }: Context): Promise<ReadonlyMap<number, string | null>> {
  const menus = await db
    .selectFrom('menus')
    .select(['id', PIECE_UNIT.as('unit')])
    .where('company_id', '=', companyId)
    .execute();
  return new Map(menus.map(({ id, unit }) => [id, unit]));
}
