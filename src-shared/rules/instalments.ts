import { addMonths, dayInMonth, lastDayOf, monthOf, type IsoDate } from '../japanese/calendar';

export const MAX_INSTALMENTS = 36;

export interface Instalment {
  due_on: IsoDate;
  amount: number;
}

/** Monthly and equal, in hundreds where they are large enough. As is the custom, the first takes the odd yen. */
export function splitIntoInstalments(total: number, count: number, firstOn: IsoDate): Instalment[] {
  const unit = total / count >= 1_000 ? 100 : 1;
  const each = Math.floor(total / count / unit) * unit;
  const day = firstOn === lastDayOf(monthOf(firstOn)) ? 31 : Number(firstOn.slice(8));
  return Array.from({ length: count }, (_, index) => ({
    due_on: dayInMonth(addMonths(monthOf(firstOn), index), day),
    amount: index === 0 ? total - each * (count - 1) : each,
  }));
}

/** What is left of each while `open` yen are still owed. Money pays the earliest first. */
export function withRemaining(
  instalments: readonly Instalment[],
  open: number,
): (Instalment & { remaining: number })[] {
  let left = open;
  return instalments
    .toReversed()
    .map((instalment) => {
      const remaining = Math.min(instalment.amount, left);
      left -= remaining;
      return { ...instalment, remaining };
    })
    .reverse();
}
