// What a nurse is shown of someone who has left her wards: the stay up to the last day with her, and nothing since.
import type { WardStay } from '@shared/api/stays/ward-board';
import { covers, datesOf, earlier, type IsoDate, type Month, type Period } from '@shared/japanese/calendar';
import { placeOn } from '@shared/rules/place-on';
import type { Context } from '@server/core/context';
import { isOwnWard } from '@server/modules/masters/partners/own-wards';

export function cutAt<P extends Period>(periods: readonly P[], last: IsoDate): P[] {
  return periods
    .filter(({ start_on }) => start_on <= last)
    .map((period) => ({ ...period, end_on: earlier(period.end_on ?? last, last) }));
}

/** Null if the user has had no day of the month on the actor's wards. */
export function whileOnOwnWards(
  ctx: Context,
  stay: WardStay,
  month: Month,
): (WardStay & { end_on: IsoDate }) | null {
  const last = datesOf(month).findLast(
    (date) => date <= ctx.today && covers(stay, date) && isOwnWard(ctx, placeOn(stay, date)?.ward_id),
  );
  if (last === undefined) return null;
  return {
    ...stay,
    ...{ end_on: last, end_reason: null, has_request: false },
    details: cutAt(stay.details, last),
    exclusions: cutAt(stay.exclusions, last),
    placements: stay.placements.filter(({ start_on }, index) => index === 0 || start_on <= last),
  };
}
