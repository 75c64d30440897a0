// What a stay is on one day, as the ward sees it. The board, the usage grid and the dashboard all read it so.
import type { WardStay } from '../api/stays/ward-board';
import { MenuKind } from '../enums/billing';
import { ExclusionReason } from '../enums/contracts';
import { defineEnum, type ValueOf } from '../enums/define';
import { addDays, covers, later, type IsoDate } from '../japanese/calendar';

type Placement = WardStay['placements'][number];
type Detail = WardStay['details'][number];
type Exclusion = WardStay['exclusions'][number];

export function describePlace(place: Placement | undefined): string {
  return [place?.ward_name, place?.room].filter(Boolean).join(' ');
}

/** The plan leads. Before the stay starts, these are what it will start with. */
export function detailsOn(stay: WardStay, date: IsoDate): Detail[] {
  return stay.details.filter((detail) => covers(detail, later(date, stay.start_on)));
}

export function planOn(stay: WardStay, date: IsoDate): Detail | undefined {
  return stay.details.find((detail) => detail.menu_kind === MenuKind.base && covers(detail, date));
}

export function describeDetail({ menu_name, spec_name, quantity }: Detail): string {
  return [menu_name, spec_name, quantity !== 1 && `×${quantity}`].filter(Boolean).join(' ');
}

/** Why the user is off the ward. An absence begins on the day of leaving, although that day is charged. */
export function awayOn({ exclusions }: WardStay, date: IsoDate): Exclusion | undefined {
  return exclusions.find(({ reason, start_on, end_on }) =>
    reason === ExclusionReason.absence
      ? covers({ start_on: addDays(start_on, -1), end_on }, date)
      : reason === ExclusionReason.otherHospital && covers({ start_on, end_on }, date),
  );
}

/** An absence none of whose waived days has come. The ward may call it off. */
export function isPlannedAbsence(
  { reason, start_on }: Pick<Exclusion, 'reason' | 'start_on'>,
  today: IsoDate,
): boolean {
  return reason === ExclusionReason.absence && start_on > today;
}

/** An end whose day is not over. The ward may call it off. */
export function isPlannedEnd(end_on: IsoDate | null, today: IsoDate): end_on is IsoDate {
  return end_on !== null && end_on >= today;
}

/** Rooms have no master and are stored as typed, but ３０２ is room 302. */
export const roomName = (typed: string): string => typed.normalize('NFKC');

const byNumber = new Intl.Collator('ja', { numeric: true });

/** Room 9 before room 10, and no room last. */
export function compareRooms(a: string | null | undefined, b: string | null | undefined): number {
  return a && b ? byNumber.compare(a, b) : Number(!a) - Number(!b);
}

/** As `ward_id` in an address, this overrides the ward that the device was last on. */
export const ALL_WARDS = 'all';

export const BoardFilter = defineEnum({
  starting: ['starting', '本日開始'],
  ending: ['ending', '本日終了'],
  away: ['away', '外泊・不在'],
  upcoming: ['upcoming', '開始前'],
  unsigned: ['unsigned', '契約者未定'],
});
export type BoardFilter = ValueOf<typeof BoardFilter>;

export const BOARD_FILTERS: Record<BoardFilter, (stay: WardStay, today: IsoDate) => boolean> = {
  starting: ({ start_on }, today) => start_on === today,
  ending: ({ end_on }, today) => end_on === today,
  away: (stay, today) => awayOn(stay, today) !== undefined,
  upcoming: ({ start_on }, today) => start_on > today,
  unsigned: ({ has_contractor }) => !has_contractor,
};
