import type { Column, Kind } from '../kinds/kind';
import type { RawRow } from '../../../adapters/files/format';

const ROWS_SEARCHED = 100;

/** A heading as it is compared: in one width, with no spaces and no mark such as ＊ or （必須）. */
export function headingKey(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/[\s\u200b\ufeff*※]|[([【](?:必須|任意|円)[)\]】]/g, '')
    .replace(/[-\u2010-\u2015\u2212]/g, 'ー');
}

export interface HeadingRow extends RawRow {
  kind: Kind;
  /** The required columns that the row lacks. */
  missing: Column[];
}

/** The row that best heads some kind of file. Titles and notes may stand above it. */
export function findHeadings(rows: readonly RawRow[], kinds: readonly Kind[]): HeadingRow | null {
  let best: (HeadingRow & { score: number }) | null = null;
  for (const row of rows.slice(0, ROWS_SEARCHED)) {
    const given = new Set(row.cells.map((cell = '') => headingKey(cell)));
    for (const kind of kinds) {
      const columns = Object.values(kind.columns);
      const found = columns.filter(({ heading }) => given.has(heading)).length;
      const missing = columns.filter(({ heading, required }) => required && !given.has(heading));
      // A complete set of headings beats any incomplete one, of which most must be there to count at all.
      const score = found - missing.length / 100 + (missing.length === 0 ? 1_000 : 0);
      if (found >= 2 && found >= missing.length && score > (best?.score ?? 0))
        best = { ...row, kind, missing, score };
    }
  }
  return best;
}
