import type { Month, Period } from '@shared/japanese/calendar';
import { formatLongDate } from '@shared/japanese/format';

/** 10月 */
export const monthName = (month: Month): string => `${Number(month.slice(5, 7))}月`;

export function periodWords({ start_on, end_on }: Period): string {
  return `${formatLongDate(start_on)}から${end_on === null ? '' : ` ${formatLongDate(end_on)}まで`}`;
}

export const FACILITY_PAYS =
  'このご契約の料金は、施設へまとめて請求しています。当社へのお支払いはありません。施設からのご請求額は、施設におたずねください。';
