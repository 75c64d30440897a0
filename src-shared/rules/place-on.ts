import type { IsoDate } from '../japanese/calendar';

/** Where someone is on a date. Before the first placement starts, that one applies. SQL has `placement_on`. */
export function placeOn<P extends { start_on: IsoDate }>(
  { placements }: { placements: readonly P[] },
  date: IsoDate,
): P | undefined {
  return placements.findLast(({ start_on }) => start_on <= date) ?? placements[0];
}
