// A sheet's headings, from one row or two.
import type { RawRow } from '../../../adapters/files/format';
import { isDateLike } from './shapes';
import { wordingOf, type Wording } from './heading-words';

export const MAX_COLUMNS = 1_000;

export interface Heading extends Wording {
  /** As it is shown, answered and saved. No two of a sheet are the same. */
  name: string;
  /** Its cell is merged with the heading on its left. */
  continues: boolean;
}

export const placeName = (index: number): string => `${index + 1}列目`;

export function unheaded(index: number): Heading {
  return { name: placeName(index), own: '', hint: '', group: '', continues: false };
}

const shown = (text: string): string =>
  Array.from(
    text
      .slice(0, 200)
      .replace(/[\s\p{Cc}\p{Cs}]+/gu, ' ')
      .trim(),
  )
    .slice(0, 60)
    .join('');

/** With `upper`, each heading belongs to the group above it. */
export function headingsOf(row: RawRow, upper?: RawRow): Heading[] {
  const width = Math.max(...[row, upper].map((each) => each?.cells.findLastIndex(Boolean) ?? -1)) + 1;
  const last = Math.max(width - 1, ...(row.continued ?? []));
  const taken = new Map<string, number>();
  let group = '';
  return Array.from({ length: Math.min(last + 1, MAX_COLUMNS) }, (_, index) => {
    const own = row.cells[index] ?? '';
    // A CSV file has lost its merges, so there a group runs on while headings stand under it.
    const runsOn = upper?.continued ? upper.continued.includes(index) : Boolean(own && row.cells[index - 1]);
    const above = upper?.cells[index] ?? '';
    group = above === '' && runsOn ? group : above;

    const continues = own === '' && (row.continued?.includes(index) ?? false);
    const text = shown(own === group ? own : `${group} ${own}`);
    if (text === '' || continues) return { ...unheaded(index), continues };
    const count = (taken.get(text) ?? 0) + 1;
    taken.set(text, count);
    return {
      ...wordingOf(own, own === group ? '' : group),
      name: count === 1 ? text : `${text}［${count}］`,
      continues,
    };
  });
}

/** The row just above, unless it is plainly a title or a line of values. */
export function groupsAbove(top: readonly RawRow[], row: RawRow): RawRow | undefined {
  const upper = top.find(({ line }) => line === row.line - 1);
  const filled = upper?.cells.filter((cell): cell is string => Boolean(cell)) ?? [];
  if (!upper || filled.some((cell) => isDateLike(cell) || /^[\d,]+$/.test(cell))) return undefined;
  const isTitle = filled.length === 1 && upper.cells.findIndex(Boolean) <= row.cells.findIndex(Boolean);
  return isTitle && !spansPartOf(upper, row) ? undefined : upper;
}

function spansPartOf({ continued = [] }: RawRow, { cells }: RawRow): boolean {
  return continued.length > 0 && continued.length * 2 < cells.filter(Boolean).length;
}
