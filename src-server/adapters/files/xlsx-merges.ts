// A merged cell shows its value on every row that it covers, but a workbook stores it on the first alone.
import { Unreadable, type MergedCell, type RawRow } from './format';

const MAX_MERGES = 200_000;
const LONGEST_TAG = 60;
/** A wider merge is a banner, and heads no columns. */
const WIDEST = 30;

export function columnOf(reference: string): number {
  return (
    Array.from(reference.replace(/\d+$/, '')).reduce(
      (index, letter) => index * 26 + letter.charCodeAt(0) - 64,
      0,
    ) - 1
  );
}

interface Merge {
  column: number;
  lastColumn: number;
  through: number;
}

/** The merges by their first row. They follow the rows in a sheet, so they are looked up ahead. */
function findMerges(sheet: Buffer): Map<number, Merge[]> {
  const merges = new Map<number, Merge[]>();
  let count = 0;
  let at = sheet.lastIndexOf('sheetData>');
  while ((at = sheet.indexOf('mergeCell ', at + 1)) !== -1) {
    if (++count > MAX_MERGES)
      throw new Unreadable('結合されたセルが多すぎます。結合を解除して保存し直してください');
    const tag = sheet.toString('latin1', at, at + LONGEST_TAG);
    const [, left = '', top, right = '', bottom] = /ref=["']([A-Z]+)(\d+):([A-Z]+)(\d+)/.exec(tag) ?? [];
    const ofRow = merges.get(Number(top)) ?? [];
    ofRow.push({ column: columnOf(left), lastColumn: columnOf(right), through: Number(bottom) });
    merges.set(Number(top), ofRow);
  }
  return merges;
}

/** Give the result each row of the sheet in turn, and it adds the merged cells that have begun by then. */
export function followMerges(sheet: Buffer): (row: RawRow) => RawRow {
  const merges = findMerges(sheet);
  let merged: (MergedCell | undefined)[] = [];
  return (row) => {
    const beginning = merges.get(row.line);
    if (!beginning) return merged.length === 0 ? row : { ...row, merged };
    merged = merged.slice();
    const continued = new Set<number>();
    for (const { column, lastColumn, through } of beginning) {
      const text = row.cells[column];
      if (!text) continue;
      if (through > row.line) merged[column] = { text, through };
      for (let next = column + 1; next <= Math.min(lastColumn, column + WIDEST); next++) continued.add(next);
    }
    return { ...row, merged, continued: [...continued] };
  };
}
