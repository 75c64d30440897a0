import type { ChargeLine } from '@shared/api/masters/tariffs';
import { byText, groupBy } from '@shared/kit/collections';
import { MenuKind, PriceType } from '@shared/enums/billing';
import type { ExclusionReason } from '@shared/enums/contracts';
import { covers, datesOf, monthOf, type IsoDate, type Month, type Period } from '@shared/japanese/calendar';
import { priceOn, type Price, type Tariff, type TariffMenu } from './tariff';

/** All that a contract's charges depend on, besides its facility's tariff. */
export interface Facts {
  details: readonly (Period & { menu_id: number; quantity: number })[];
  exclusions: readonly (Period & { reason?: ExclusionReason })[];
  distributions: readonly { menu_id: number; distributed_on: IsoDate; quantity: number }[];
}

export const NO_FACTS: Facts = { details: [], exclusions: [], distributions: [] };

/** The first date on which a menu was used with no price. Such a date is an error, never ¥0. */
export interface Unpriced {
  menu_id: number;
  date: IsoDate;
}

export interface Charges {
  lines: ChargeLine[];
  unpriced: Unpriced[];
}

interface Use {
  date: IsoDate;
  quantity: number;
  /** Whether the day before was a use too. */
  continues: boolean;
}

/** The one place where days become yen. The calendar, every preview and the close all call it. */
export function computeCharges(facts: Facts, tariff: Tariff, month: Month): Charges {
  const details = groupBy(facts.details, ({ menu_id }) => menu_id);
  const distributions = groupBy(facts.distributions, ({ menu_id }) => menu_id);
  const charged: { menu: TariffMenu; line: ChargeLine }[] = [];
  const unpriced: Unpriced[] = [];

  for (const menuId of new Set([...details.keys(), ...distributions.keys()])) {
    const menu = tariff.menus.get(menuId);
    const days = daysOfUse(details.get(menuId) ?? [], facts.exclusions, month);
    const handOuts = handOutsIn(distributions.get(menuId) ?? [], month);

    let line: ChargeLine | undefined;
    for (const use of menu ? chargeable(menu.price_type, days, handOuts) : [...days, ...handOuts]) {
      const price = priceOn(tariff, menuId, use.date);
      if (!menu || !price) {
        if (unpriced.at(-1)?.menu_id !== menuId) unpriced.push({ menu_id: menuId, date: use.date });
        line = undefined;
      } else if (line && use.continues && isSameCharge(line, use, price)) {
        line.to_on = use.date;
        line.days += 1;
        line.amount += price.unit_price * use.quantity;
      } else {
        line = startLine(menu, use, price);
        charged.push({ menu, line });
      }
    }
  }

  // Base plans lead, by date. Each option's lines stay together.
  charged.sort(
    byText(({ menu, line }) =>
      menu.kind === MenuKind.base ? `0 ${line.from_on}` : `1 ${menu.code} ${line.from_on}`,
    ),
  );
  return { lines: charged.map(({ line }) => line), unpriced };
}

function chargeable(priceType: PriceType, days: Use[], handOuts: Use[]): Use[] {
  switch (priceType) {
    case PriceType.daily:
      return days;
    case PriceType.monthly:
      return days.slice(0, 1);
    case PriceType.perPiece:
      return handOuts;
  }
}

function daysOfUse(details: Facts['details'], exclusions: Facts['exclusions'], month: Month): Use[] {
  const uses: Use[] = [];
  let continues = false;
  for (const date of datesOf(month)) {
    const detail = details.find((period) => covers(period, date));
    const used = detail !== undefined && !exclusions.some((period) => covers(period, date));
    if (used) uses.push({ date, quantity: detail.quantity, continues });
    continues = used;
  }
  return uses;
}

function handOutsIn(distributions: Facts['distributions'], month: Month): Use[] {
  return distributions
    .filter(({ distributed_on }) => monthOf(distributed_on) === month)
    .map(({ distributed_on, quantity }) => ({ date: distributed_on, quantity, continues: false }))
    .sort(byText(({ date }) => date));
}

function isSameCharge(line: ChargeLine, { quantity }: Use, price: Price): boolean {
  return (
    line.quantity === quantity && line.unit_price === price.unit_price && line.tax_rate === price.tax_rate
  );
}

function startLine(menu: TariffMenu, { date, quantity }: Use, price: Price): ChargeLine {
  return {
    menu_id: menu.id,
    menu_name: menu.name,
    price_type: menu.price_type,
    from_on: date,
    to_on: date,
    days: 1,
    quantity,
    unit_price: price.unit_price,
    tax_rate: price.tax_rate,
    reduced_rate: price.reduced_rate,
    amount: price.unit_price * quantity,
  };
}
