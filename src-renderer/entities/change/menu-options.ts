import { typedDate } from '@renderer/ui/form/date-input';
import type { SelectOptions } from '@renderer/ui/select';
import type { Contract, Offer } from '@shared/api/stays/contracts';
import { PriceType } from '@shared/enums/billing';
import { formatYen } from '@shared/japanese/format';

type Menu = Offer['menus'][number];

/** The price on a date that is still being typed. Until it can be read, the latest price. */
export function priceAsOf({ prices }: Menu, typed: unknown): number | undefined {
  const date = typedDate(typed);
  return prices.find(({ valid_from }) => date === null || valid_from <= date)?.unit_price;
}

export function menuLabel(menu: Menu, typed: unknown): string {
  const price = priceAsOf(menu, typed);
  return `${menu.name}　${price === undefined ? '単価なし' : `${PriceType.labelOf(menu.price_type)} ${formatYen(price)}`}`;
}

export function menuOptions(menus: readonly Menu[], typed: unknown): SelectOptions {
  return menus.map((menu) => ({ value: menu.id, label: menuLabel(menu, typed) }));
}

/** The offer less what is retired, apart from what a contract already has. */
export function stillOffered(offer: Offer, contract?: Contract): Offer {
  const goods = contract ? [...contract.details, ...contract.distributions] : [];
  const menuIds = goods.map(({ menu_id }) => menu_id);
  const specIds = goods.map(({ spec_id }) => spec_id);
  const wardIds = contract?.placements.map(({ ward_id }) => ward_id) ?? [];
  return {
    ...offer,
    menus: offer.menus
      .filter(({ id, retired }) => !retired || menuIds.includes(id))
      .map((menu) => ({
        ...menu,
        specs: menu.specs.filter(({ id, retired }) => !retired || specIds.includes(id)),
      })),
    wards: offer.wards.filter(({ id, retired }) => !retired || wardIds.includes(id)),
  };
}

export function wardOptions({ wards }: Offer): SelectOptions {
  return wards.map(({ id, name }) => ({ value: id, label: name }));
}

/** For a new stay. A nurse admits only to her own wards, though she may move someone to any. */
export function admissionWards(offer: Offer | undefined): { options: SelectOptions; required: boolean } {
  const own = offer?.own_ward_ids ?? [];
  const options = offer
    ? wardOptions(offer).filter(({ value }) => own.length === 0 || own.includes(Number(value)))
    : [];
  return { options, required: own.length > 0 };
}

export function specOptions({ menus }: Offer, menuId: unknown): SelectOptions {
  return (
    menus.find(({ id }) => id === menuId)?.specs.map(({ id, name }) => ({ value: id, label: name })) ?? []
  );
}
