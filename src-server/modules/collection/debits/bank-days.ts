import holidays from '@holiday-jp/holiday_jp';
import { ClosedDay } from '@shared/enums/debits';
import {
  addDays,
  addMonths,
  dayInMonth,
  later,
  monthOf,
  weekdayOf,
  type IsoDate,
  type Month,
} from '@shared/japanese/calendar';
import { formatDayWithWeekday } from '@shared/japanese/format';

export function isBankDay(date: IsoDate): boolean {
  const day = date.slice(5);
  const yearEnd = day === '12-31' || day <= '01-03';
  return !yearEnd && weekdayOf(date) % 6 !== 0 && !(date in holidays.holidays);
}

export function toBankDay(date: IsoDate, closedDay: ClosedDay): IsoDate {
  return isBankDay(date) ? date : toBankDay(addDays(date, closedDay === ClosedDay.next ? 1 : -1), closedDay);
}

/** The first usual debit date that is after both the month and today. */
export function usualDebitDate(
  month: Month,
  today: IsoDate,
  { debit_day, closed_day }: { debit_day: number; closed_day: ClosedDay },
): IsoDate {
  for (let each = later(addMonths(month, 1), monthOf(today)); ; each = addMonths(each, 1)) {
    const date = toBankDay(dayInMonth(each, debit_day), closed_day);
    if (date > today) return date;
  }
}

/** Why a debit cannot be on this date, or null. */
export function faultOfDate(date: IsoDate, month: Month, closedDay: ClosedDay): string | null {
  if (monthOf(date) <= month) return '引落日は、請求月の翌月以降にしてください';
  if (isBankDay(date)) return null;
  const instead = formatDayWithWeekday(toBankDay(date, closedDay));
  return `${formatDayWithWeekday(date)}は銀行の休業日です。${ClosedDay.labelOf(closedDay)}は${instead}です`;
}
