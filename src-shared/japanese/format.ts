import { dateInJapan, timeInJapan, weekdayOf, type IsoDate, type Month, type Period } from './calendar';

const grouped = new Intl.NumberFormat('ja-JP');

export const WEEKDAYS = ['日', '月', '火', '水', '木', '金', '土'] as const;

/** 1,320 */
export function formatNumber(value: number): string {
  return grouped.format(value === 0 ? 0 : value);
}

/** 1,320円 */
export function formatYen(amount: number): string {
  return `${formatNumber(amount)}円`;
}

/** +1,320円, for a difference. */
export function formatYenChange(amount: number): string {
  return `${amount > 0 ? '+' : ''}${formatYen(amount)}`;
}

/** 2026/10/05 */
export function formatDate(date: IsoDate): string {
  return date.replaceAll('-', '/');
}

/** 2026年10月5日 */
export function formatLongDate(date: IsoDate): string {
  return `${formatMonth(date.slice(0, 7))}${Number(date.slice(8))}日`;
}

/** 10/5 */
export function formatShortDate(date: IsoDate): string {
  return `${Number(date.slice(5, 7))}/${Number(date.slice(8))}`;
}

/** 10月5日（月） */
export function formatDayWithWeekday(date: IsoDate): string {
  return `${Number(date.slice(5, 7))}月${Number(date.slice(8))}日（${WEEKDAYS[weekdayOf(date)] ?? ''}）`;
}

/** 10/5〜10/9, or 10/5 for one day. */
export function formatShortRange(from: IsoDate, to: IsoDate): string {
  return from === to ? formatShortDate(from) : `${formatShortDate(from)}〜${formatShortDate(to)}`;
}

/** 2026/10/05〜2026/10/09, or 2026/10/05〜 while open. */
export function formatPeriod({ start_on, end_on }: Period): string {
  return `${formatDate(start_on)}〜${end_on === null ? '' : formatDate(end_on)}`;
}

/** 2026年10月 */
export function formatMonth(month: Month): string {
  return `${month.slice(0, 4)}年${Number(month.slice(5))}月`;
}

/** 2026/10/05 14:30, in Japan whatever zone the machine is in. */
export function formatInstant(instant: Date | string): string {
  const at = new Date(instant);
  return `${formatDate(dateInJapan(at))} ${timeInJapan(at)}`;
}

/** 〒060-0001 */
export function formatPostalCode(code: string): string {
  return `〒${code.slice(0, 3)}-${code.slice(3)}`;
}

/** 00000123 */
export function formatInvoiceNumber(number: number): string {
  return String(number).padStart(8, '0');
}

/** 〒060-0001 北海道札幌市…, or as much of it as is known. */
export function formatAddress(postalCode: string | null, address: string | null): string | null {
  return [postalCode && formatPostalCode(postalCode), address].filter(Boolean).join(' ') || null;
}
