import { groupBy, sum } from '@shared/kit/collections';
import type { IsoDate } from '@shared/japanese/calendar';
import { placeOn } from '@shared/rules/place-on';
import type { Tariff } from '@server/modules/masters/tariffs/tariff';
import type { Stay } from '../../stay/stay';
import { plannedOn } from './day-plan';

export interface Count {
  ward_id: number | null;
  menu_id: number;
  spec_id: number | null;
  planned: number;
  handed: number;
  remaining: number;
}

/** Counts by ward, menu and size. Goods belong to the ward that the user was on that day. */
export function tally(stays: readonly Stay[], dates: readonly IsoDate[], tariff: Tariff): Count[] {
  const counts = new Map<string, Count>();
  function countOf(ward_id: number | null, { menu_id, spec_id }: Pick<Count, 'menu_id' | 'spec_id'>): Count {
    const key = `${ward_id} ${menu_id} ${spec_id}`;
    const count = counts.get(key) ?? { ward_id, menu_id, spec_id, planned: 0, handed: 0, remaining: 0 };
    counts.set(key, count);
    return count;
  }

  for (const stay of stays) {
    const byDate = groupBy(stay.distributions, ({ distributed_on }) => distributed_on);
    for (const date of dates) {
      const wardId = placeOn(stay, date)?.ward_id ?? null;
      const handed = byDate.get(date) ?? [];
      for (const each of handed) countOf(wardId, each).handed += each.quantity;
      for (const detail of plannedOn(stay, date, tariff)) {
        // Another size will do, but one user's extra is not another's share.
        const given = sum(handed, ({ menu_id, quantity }) => (menu_id === detail.menu_id ? quantity : 0));
        const count = countOf(wardId, detail);
        count.planned += detail.quantity;
        count.remaining += Math.max(0, detail.quantity - given);
      }
    }
  }
  return [...counts.values()];
}
