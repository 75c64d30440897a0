// What a contract calls for on a day. The sheet and the totals both start here.
import { PriceType } from '@shared/enums/billing';
import { covers, type IsoDate } from '@shared/japanese/calendar';
import { isAway } from '@shared/rules/exclusions';
import type { Tariff } from '@server/modules/masters/tariffs/tariff';
import type { Detail, Exclusion, Stay } from '../../stay/stay';

export function awayOn({ exclusions }: Stay, date: IsoDate): Exclusion | undefined {
  return exclusions.find((exclusion) => isAway(exclusion) && covers(exclusion, date));
}

/** The day's 日額 menus. A 月額 menu says nothing of any one day. */
export function plannedOn(stay: Stay, date: IsoDate, { menus }: Tariff): Detail[] {
  if (awayOn(stay, date)) return [];
  return stay.details.filter(
    (detail) => covers(detail, date) && menus.get(detail.menu_id)?.price_type === PriceType.daily,
  );
}
