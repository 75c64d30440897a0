// Nobody pays twice for one thing on one day: on two contracts at a facility, or for two menus of an exclusive group.
import { byText } from '@shared/kit/collections';
import { MenuKind, PriceType } from '@shared/enums/billing';
import { shareGroup } from '@shared/rules/exclusive-groups';
import { addDays, covers, earlier, type IsoDate, type Period } from '@shared/japanese/calendar';
import { formatDate } from '@shared/japanese/format';
import { type RentedMenu } from '@server/modules/masters/tariffs/tariff';

/** A detail that is billed. The rules take those of one person at one facility. */
export interface Rental extends Period {
  contract_no: string;
  menu: RentedMenu;
}

export interface Double<R extends Rental = Rental> extends Period {
  pair: [R, R];
}

const areAlike = (a: RentedMenu, b: RentedMenu): boolean =>
  a.code === b.code ||
  shareGroup(a, b) ||
  (a.kind === MenuKind.base && b.kind === MenuKind.base && a.service_id === b.service_id);

/** Within a contract, the database itself refuses one menu twice and two base plans. */
const clash = (a: Rental, b: Rental): boolean =>
  a.contract_no === b.contract_no
    ? a.menu.code !== b.menu.code && shareGroup(a.menu, b.menu)
    : areAlike(a.menu, b.menu);

/** Each stretch of days that is billed twice, earliest first. */
export function* doublesIn<R extends Rental>(rentals: readonly R[]): Generator<Double<R>> {
  const running = new Map<string, R>();
  const byTime = rentals.filter(({ menu }) => menu.price_type !== PriceType.perPiece);
  for (const rental of byTime.sort(byText(({ start_on }) => start_on))) {
    for (const [key, other] of running) {
      if (!covers(other, rental.start_on)) running.delete(key);
      else if (clash(other, rental)) {
        const [one, two] = [other.end_on, rental.end_on];
        const end_on = one === null || two === null ? (one ?? two) : earlier(one, two);
        yield { start_on: rental.start_on, end_on, pair: [other, rental] };
      }
    }
    running.set(`${rental.contract_no} ${rental.menu.code}`, rental);
  }
}

/** The first day of a period that none of the others covers. */
export function firstDayOutside(period: Period, others: readonly Period[]): IsoDate | undefined {
  return [period.start_on, ...others.flatMap(({ end_on }) => (end_on === null ? [] : addDays(end_on, 1)))]
    .filter((day) => covers(period, day) && !others.some((other) => covers(other, day)))
    .sort()[0];
}

/** A double that was already stored must not stand in the way of other entries, or of its own mending. */
export function newDouble<R extends Rental>(
  before: readonly Rental[],
  after: readonly R[],
): Double<R> | null {
  const stored = [...doublesIn(before)];
  for (const double of doublesIn(after)) {
    const same = stored.filter(({ pair }) =>
      double.pair.every((is) =>
        pair.some((was) => was.contract_no === is.contract_no && areAlike(was.menu, is.menu)),
      ),
    );
    const start_on = firstDayOutside(double, same);
    if (start_on) return { ...double, start_on };
  }
  return null;
}

/** As seen from one of its contracts. */
export function describeDouble({ start_on, pair }: Double, contractNo: string): string {
  const [own, other] = pair[1].contract_no === contractNo ? [pair[1], pair[0]] : pair;
  const day = formatDate(start_on);
  return own.contract_no === other.contract_no
    ? `${day} に「${other.menu.name}」と「${own.menu.name}」が重なります。同時に利用できるのは、どちらか1つです`
    : `${day} に、同じ方の契約 ${other.contract_no} の「${other.menu.name}」と重なり、二重の請求になります`;
}
