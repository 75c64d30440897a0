// Dates that are more likely a slip, such as of the year, than meant. Whoever takes one in asks first.
import { addDays, countDays, type IsoDate } from '../japanese/calendar';
import { formatDayWithWeekday, formatLongDate, formatShortDate } from '../japanese/format';

/** Further back, another year's same day is nearer. Little is planned further ahead. */
const NEAR_DAYS = { before: 180, after: 60 };

export function isFarDate(date: IsoDate, today: IsoDate): boolean {
  return date < addDays(today, -NEAR_DAYS.before) || date > addDays(today, NEAR_DAYS.after);
}

/** Why a date should be asked about, or null. `earliest` is the first day on which it could be true. */
export function doubtAboutDate(
  date: IsoDate,
  today: IsoDate,
  earliest?: { on: IsoDate; name: string } | null,
): string | null {
  if (earliest && date < earliest.on)
    return `${formatLongDate(date)}は、${earliest.name}（${formatLongDate(earliest.on)}）より前です。`;
  if (!isFarDate(date, today)) return null;
  const days = Math.abs(countDays(today, date) - 1);
  const distance = days < 350 ? `${days}日` : `約${Math.round(days / 365)}年`;
  return `${formatLongDate(date)}は、今日の${distance}${date < today ? '前' : '後'}です。`;
}

/** 10/5, or 2027/10/5 if it is far. */
export function shortDateFrom(today: IsoDate, date: IsoDate): string {
  return (isFarDate(date, today) ? `${date.slice(0, 4)}/` : '') + formatShortDate(date);
}

/** 10月5日（月）, or 2027年10月5日（火） if it is far. */
export function dayFrom(today: IsoDate, date: IsoDate): string {
  return (isFarDate(date, today) ? `${date.slice(0, 4)}年` : '') + formatDayWithWeekday(date);
}
