import { PriceType } from '../enums/billing';

export const DIAPER_GROUP = 'おむつ';

interface Grouped {
  exclusive_group: string | null;
  is_diaper: boolean;
  price_type: PriceType;
}

/** Of a group's menus a person rents one at a time. Diaper plans form a group unless they are given another. */
export function groupOf({ exclusive_group, is_diaper, price_type }: Grouped): string | null {
  if (price_type === PriceType.perPiece) return null;
  return exclusive_group ?? (is_diaper ? DIAPER_GROUP : null);
}

export function shareGroup(a?: { group: string | null }, b?: { group: string | null }): boolean {
  return typeof a?.group === 'string' && a.group === b?.group;
}
