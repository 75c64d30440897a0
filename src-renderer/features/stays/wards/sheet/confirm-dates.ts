import { confirm } from '@renderer/ui/confirm';
import { doubtAboutDate } from '@shared/rules/far-dates';
import type { IsoDate } from '@shared/japanese/calendar';
import type { Entry } from './parts';

/** One tap saves, and typing a month and day leaves the year as it was, so a far date is asked about. */
export async function confirmDates(change: Entry, words: string, today: IsoDate): Promise<boolean> {
  const doubt = Object.entries(change)
    .filter(([name, value]) => (name === 'date' || name.endsWith('_on')) && typeof value === 'string')
    .map(([, date]) => doubtAboutDate(String(date), today))
    .find((each) => each !== null);
  if (doubt === undefined) return true;
  return confirm({
    title: '日付は合っていますか？',
    body: `${doubt}「${words}」と記録します。`,
    action: 'この日付で記録',
  });
}
