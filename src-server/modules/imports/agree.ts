// Several rows may speak of one thing: a contract on each of its details, or a row pasted twice.
import { groupBy } from '@shared/kit/collections';
import { findingAt, pointTo, type Located, type Report } from './report';

const spaceless = (value: unknown): unknown => (typeof value === 'string' ? value.replace(/\s/g, '') : value);
const same = (a: unknown, b: unknown): boolean => a === b || spaceless(a) === spaceless(b);

/** The first row, with its blanks under `keys` filled from the others. Two different values are an error. */
export function agreed<R extends Located>(
  report: Report,
  rows: readonly [R, ...R[]],
  keys: readonly (keyof R & string)[],
  subject: string,
): R {
  if (rows.length === 1) return rows[0];
  const merged = { ...rows[0] };
  for (const key of keys) {
    let source: R | undefined;
    for (const row of rows) {
      const value = row[key];
      if (value === undefined) continue;
      if (!source) [merged[key], source] = [value, row];
      else if (!same(value, source[key])) {
        report.error(row, key, `${subject}の${pointTo(source, row)}と内容が違います`);
      }
    }
  }
  return merged;
}

/** One row for each key. A repeat counts as unchanged, and one that differs is an error. */
export function withoutRepeats<R extends Located>(
  report: Report,
  rows: readonly R[],
  keys: readonly [keyof R & string, ...(keyof R & string)[]],
  compared: readonly (keyof R & string)[],
): R[] {
  const groups = groupBy(rows, (row) => keys.map((key) => String(row[key])).join('\n'));
  return Array.from(groups.values(), ([first, ...repeats]) => {
    for (const row of repeats) {
      const twin = `${pointTo(first, row)}と${keys
        .filter((key) => row[key] !== undefined)
        .map((key) => row.headings[key])
        .join('・')}が同じ`;
      const differing = compared.filter(
        (key) => row[key] !== undefined && first[key] !== undefined && !same(row[key], first[key]),
      );
      for (const key of differing) report.error(row, key, `${twin}ですが、内容が違います`);
      if (differing.length > 0) continue;
      // The repeat may come from a file with more columns.
      for (const key of compared) if (first[key] === undefined) first[key] = row[key];
      report.addNotice(findingAt(row, keys[0], `${twin}なので、1件として扱います`));
      report.count(row, 'unchanged');
    }
    return first;
  });
}
