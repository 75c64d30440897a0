// A parcel's goods are often entered on the sheet before anyone records its receipt.
import type { ChangeOf } from '@shared/api/stays/changes';
import { sum, unique } from '@shared/kit/collections';
import { covers, type Period } from '@shared/japanese/calendar';
import { enteredOn } from '../../changes/hand-outs';
import type { Stay } from '../../stay/stay';

export interface Overlap {
  /** How many of the day's entry could be the parcel's. */
  count: number;
  /** Leaves the day without them. */
  change: ChangeOf<'set_distribution'>;
}

/** The sheet's entries of the parcel's goods while it was on its way, latest first. */
export function overlapsWith(
  stay: Stay,
  items: readonly { menu_id: number; quantity: number }[],
  onItsWay: Period,
): Overlap[] {
  const days = unique(stay.distributions.map(({ distributed_on }) => distributed_on))
    .filter((day) => covers(onItsWay, day))
    .sort()
    .reverse();
  return unique(items.map(({ menu_id }) => menu_id)).flatMap((menu_id) => {
    let left = sum(items, (item) => (item.menu_id === menu_id ? item.quantity : 0));
    return days.flatMap((distributed_on): Overlap[] => {
      const entered = enteredOn(stay, menu_id, distributed_on);
      const total = sum(entered, ({ quantity }) => quantity);
      const count = Math.min(left, total);
      left -= count;
      const rest = { menu_id, spec_id: entered[0]?.spec_id ?? null, quantity: total - count, distributed_on };
      return count === 0 ? [] : [{ count, change: { kind: 'set_distribution', ...rest } }];
    });
  });
}
