import { sql } from 'kysely';
import { OTHER_SERVICE } from '@shared/api/masters/offers';
import type { ListedMenu, PriceList } from '@shared/api/masters/price-lists';
import { groupBy, indexBy, present } from '@shared/kit/collections';
import { MenuKind } from '@shared/enums/billing';
import type { IsoDate } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import type { CustomerId } from '@server/db/known';
import { loadBillingTerms } from '@server/modules/office/company/billing-terms';
import { loadTariff, priceOn } from './tariff';
import { totalWithTax } from './tax';

/** What a facility offers today, with tax, from the tariff that bills it. Services with a base plan lead. */
export async function loadPriceList(
  ctx: Pick<Context, 'db' | 'companyId' | 'today'>,
  customerId: CustomerId,
): Promise<PriceList> {
  const { db, companyId, today } = ctx;
  const terms = await loadBillingTerms(ctx);
  const tariff = await loadTariff(ctx, customerId);
  const rows = await db
    .selectFrom('customer_menus as offer')
    .innerJoin('menus', 'menus.id', 'offer.menu_id')
    .innerJoin('customer_services as own', (join) =>
      join
        .onRef('own.customer_id', '=', 'offer.customer_id')
        .on(sql<boolean>`own.service_id is not distinct from menus.service_id`),
    )
    .leftJoin('services', 'services.id', 'menus.service_id')
    .leftJoin('units', 'units.id', 'menus.unit_id')
    .select(['offer.id', 'offer.menu_id', 'offer.description', 'units.name as unit'])
    .select([
      'own.id as service_id',
      'services.name as service_name',
      'own.description as service_description',
    ])
    .where('offer.company_id', '=', companyId)
    .where('offer.customer_id', '=', customerId)
    .execute();
  const wording = indexBy(rows, ({ menu_id }) => menu_id);

  function listed(menuId: number, valid_from: IsoDate, on: IsoDate): ListedMenu['coming'] {
    const price = priceOn(tariff, menuId, on);
    if (!price) return [];
    return [{ valid_from, with_tax: totalWithTax([{ ...price, amount: price.unit_price }], terms).total }];
  }

  const offered = [...tariff.menus.values()].flatMap(({ id, name, kind, price_type, retired }) => {
    const dates = (tariff.prices.get(id) ?? []).map(({ valid_from }) => valid_from);
    if (retired || dates.length === 0) return [];
    const row = present(wording.get(id));
    const since = dates.find((date) => date <= today);
    const [price = null] = since ? listed(id, since, today) : [];
    const coming = dates
      .filter((date) => date > today)
      .reverse()
      .flatMap((date) => listed(id, date, date));
    const { description, unit } = row;
    return {
      row,
      menu: { id: row.id, menu_id: id, name, description, kind, price_type, unit, price, coming },
    };
  });

  return {
    as_of: today,
    tax_basis: terms.tax_basis,
    services: Array.from(
      groupBy(offered, ({ row }) => row.service_id),
      ([id, members]) => ({
        id,
        // To a family, a base plan is not "other".
        name:
          members[0].row.service_name ??
          (members[0].menu.kind === MenuKind.base ? 'メニュー' : OTHER_SERVICE),
        description: members[0].row.service_description,
        menus: members.map(({ menu }) => menu),
      }),
    ),
  };
}
