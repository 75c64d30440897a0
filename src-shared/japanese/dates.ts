import { countDays, dateOf, monthOf, type IsoDate, type Month } from './calendar';
import { accept, refuse, type Parsed } from './parsed';
import { toHalfWidth } from './text';

/** Newest first. */
const ERAS = [
  { name: '令和', letter: 'R', start: '2019-05-01' },
  { name: '平成', letter: 'H', start: '1989-01-08' },
  { name: '昭和', letter: 'S', start: '1926-12-25' },
  { name: '大正', letter: 'T', start: '1912-07-30' },
  { name: '明治', letter: 'M', start: '1868-01-25' },
] as const;

const SEPARATED = /^(\D{1,2}?)?\.?(\d{1,4}|元)[-/.年](\d{1,2})[-/.月](\d{1,2})日?$/;
const COMPACT = /^()(\d{4})(\d{2})(\d{2})$/;
const COMPACT_WITH_ERA = /^([A-Z])(\d{2})(\d{2})(\d{2})$/;
const WEEKDAY = /\(?[日月火水木金土]曜日?\)?$|\([日月火水木金土]\)$/;
// A spreadsheet writes a date cell with a time of midnight. Any other time could be in another zone.
const MIDNIGHT = /[ T]0?0:00(?::00(?:\.0+)?)?(?:Z|\+09:?00)?$/;

const HOW_TO_WRITE = '「2026/10/5」や「令和8年10月5日」の形で入力してください';

export function parseDate(text: string): Parsed<IsoDate> {
  const typed = toHalfWidth(text).toUpperCase().replace(MIDNIGHT, '').replace(/\s/g, '').replace(WEEKDAY, '');
  const match = SEPARATED.exec(typed) ?? COMPACT.exec(typed) ?? COMPACT_WITH_ERA.exec(typed);
  if (!match) {
    // Which day a serial number means depends on a setting of the workbook that it came from.
    if (/^\d{5}$/.test(typed)) return refuse(`Excel の日付が数値になっているようです。${HOW_TO_WRITE}`);
    const yearLast = /^\d{1,2}[-/.]\d{1,2}[-/.]\d{4}$/.test(typed);
    return refuse(`${yearLast ? '月と日の順序が分かりません' : '日付として読めません'}。${HOW_TO_WRITE}`);
  }

  const [, eraMark = '', yearText = '', month, day] = match;
  const year = eraMark === '' ? westernYear(yearText) : eraYear(eraMark, yearText);
  if (!year.ok) return year;
  if (year.value < 1868 || year.value > 2199) return refuse(`${year.value}年は扱える範囲にありません`);

  const date = dateOf(year.value, Number(month), Number(day));
  return date
    ? accept(date)
    : refuse(`${year.value}年${Number(month)}月${Number(day)}日は存在しない日付です`);
}

function westernYear(text: string): Parsed<number> {
  return text.length === 4
    ? accept(Number(text))
    : refuse(`どの数字が何年なのか分かりません。${HOW_TO_WRITE}`);
}

function eraYear(mark: string, text: string): Parsed<number> {
  const index = ERAS.findIndex((era) => mark === era.letter || era.name.startsWith(mark));
  const era = ERAS[index];
  if (!era) return refuse(`元号「${mark}」が分かりません。${HOW_TO_WRITE}`);

  const count = text === '元' ? 1 : Number(text);
  const year = yearOf(era.start) + count - 1;
  const next = ERAS[index - 1];
  if (count < 1 || (next && year > yearOf(next.start))) return refuse(`${era.name}に${count}年はありません`);
  return accept(year);
}

const yearOf = (date: IsoDate): number => Number(date.slice(0, 4));

/** 12/28 as the date nearest to today. Only for forms, which show the year that was taken; a file must give it. */
export function nearestDate(text: string, today: IsoDate): IsoDate | null {
  const match = /^(\d{1,2})[-/.月](\d{1,2})日?$/.exec(toHalfWidth(text));
  if (!match) return null;
  const distance = (date: IsoDate): number => Math.abs(countDays(today, date) - 1);
  const dates = [-1, 0, 1].flatMap(
    (years) => dateOf(yearOf(today) + years, Number(match[1]), Number(match[2])) ?? [],
  );
  return dates.sort((a, b) => distance(a) - distance(b))[0] ?? null;
}

export function parseMonth(text: string): Parsed<Month> {
  const typed = toHalfWidth(text);
  const firstDay = parseDate(/^\d{6}$/.test(typed) ? `${typed}01` : `${typed.replace(/月分?$/, '')}/1`);
  return firstDay.ok ? accept(monthOf(firstDay.value)) : refuse('年月は「2026-10」の形で入力してください');
}

/** 昭和15年3月5日 */
export function formatWareki(date: IsoDate): string {
  const era = ERAS.find(({ start }) => start <= date) ?? ERAS[4];
  const count = yearOf(date) - yearOf(era.start) + 1;
  return `${era.name}${count === 1 ? '元' : count}年${Number(date.slice(5, 7))}月${Number(date.slice(8))}日`;
}

/** A time of day, typed as 9:30, 0930, 9時30分 or 9時. It gives `09:30`. */
export function parseTime(text: string): Parsed<string> {
  const [, hour, minute = '00'] =
    /^([01]?\d|2[0-3])[:時]?(?:([0-5]\d)分?)?$/.exec(text.normalize('NFKC').trim()) ?? [];
  return hour
    ? accept(`${hour.padStart(2, '0')}:${minute}`)
    : refuse('時刻は「9:30」のように入力してください');
}
