// What a contract calls for on a day. The sheet and the totals both start here.
import { PriceType } from '@shared/enums/billing';
import { covers, type IsoDate } from '@shared/japanese/calendar';
import { isAway } from '@shared/exclusions';
import type { Tariff } from '../../charges/tariff';
import type { Detail, Exclusion, Stay } from '../../contracts/stay';

export type UserStay = Stay & { died_on: IsoDate | null };

export function awayOn({ exclusions }: Stay, date: IsoDate): Exclusion | undefined {
  return exclusions.find((exclusion) => isAway(exclusion) && covers(exclusion, date));
}

/** A death ends no stay by itself, so a contract can run on past one. */
export function diedBefore({ died_on }: UserStay, date: IsoDate): boolean {
  return died_on !== null && died_on < date;
}

/** The day's 日額 menus. A 月額 menu says nothing of any one day. */
export function plannedOn(stay: UserStay, date: IsoDate, { menus }: Tariff): Detail[] {
  if (diedBefore(stay, date) || awayOn(stay, date)) return [];
  return stay.details.filter(
    (detail) => covers(detail, date) && menus.get(detail.menu_id)?.price_type === PriceType.daily,
  );
}
