import type { IsoDate } from '@shared/japanese/calendar';
import { wardKey } from '../catalog';
import type { Planned, Reference } from '../plan';
import type { Session } from '../session';
import type { Draft } from './draft';

/** The file tells where the user is now, so it corrects the latest placement. The first starts with the stay. */
export function planPlacements(
  { plan }: Session,
  { row, facility, stored }: Draft,
  contract: Reference,
  start_on: IsoDate,
): Planned[] {
  const { ward, room } = row;
  if (ward && !facility.wards.has(wardKey(ward))) {
    facility.wards.set(
      wardKey(ward),
      plan.put('wards', undefined, { customer_id: facility.row, name: ward }),
    );
  }
  const place = { ward_id: typeof ward === 'string' ? facility.wards.get(wardKey(ward)) : ward, room };

  const [first, ...moves] = stored?.placements ?? [];
  if (!first)
    return stored && !ward && !room
      ? []
      : [plan.put('placements', undefined, { contract_id: contract, start_on, ...place })];
  const start = stored?.contract.start_on !== start_on && start_on < first.start_on ? { start_on } : {};
  // A file from before a move still has the place that was left.
  const isPast = [first, ...moves]
    .slice(0, -1)
    .some((old) => (!ward || place.ward_id?.id === old.ward_id) && (!room || room === old.room));
  if (isPast) return [plan.put('placements', first, start)];
  return moves.length === 0
    ? [plan.put('placements', first, { ...start, ...place })]
    : [plan.put('placements', first, start), plan.put('placements', moves.at(-1), place)];
}
