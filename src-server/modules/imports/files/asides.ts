// The rows under a heading that are not rows of the table: totals, notes, and headings that come again.
import { parseYen } from '@shared/japanese/numbers';
import { toHalfWidth } from '@shared/japanese/text';
import type { RawRow } from '../../../adapters/files/format';
import { isDateLike, isNumberLike } from '../mapping/shapes';

const COUNT = String.raw`\(?\d[\d,]*[件名人行円]\)?`;
const TOTAL = new RegExp(
  String.raw`(?:(?:総合?|合|小|累|中)計(?:金?額)?|(?:^|[\s病院棟設月分])計|total|件数|人数|^以上)(?:[:)】\]\d,件名人行円]|\([^()]*\))*$|^${COUNT}$`,
  'i',
);
const NOTE =
  /^(?:[※*・●○■□◆▼★☆【<(#]|注\d?[):.]|注[意記]|備考|メモ|(?:作成|出力|印刷|更新|担当|確認|承認)[日者]?(?:時|:|$)|-?\d+\/\d+(?:ページ|頁)|ページ|page)|。$/i;
/** Alone on its row: the end of a page, or the name of the rows that follow. */
const CAPTION = /以下余白|^-\d+-$|(?:作成|出力|印刷|現在|病棟|階|病院|月分)$/;
const EXAMPLE = /^[(【<]?(?:記入|入力|記載)?例\d?(?:$|[)】>:])/;
const FORM_WORD = /^\(?(?:必須|任意|半角.*|全角.*|西暦|和暦|y+\/m+\/d+)\)?$/i;

const plain = (text: string): string => text.normalize('NFKC').replace(/\s/g, '');
const keyOf = (cells: RawRow['cells']): string =>
  cells
    .map((cell = '') => plain(cell))
    .join('\n')
    .trimEnd();

export const isExample = (cells: RawRow['cells']): boolean =>
  cells.some((cell = '', at) => {
    // Further along the row, 例： may begin a remark.
    const match = cell.includes('例') && EXAMPLE.exec(plain(cell));
    return match && (at === 0 || match[0] === match.input);
  });

export type Aside = 'repeat' | 'example' | 'total' | 'note' | 'nothing';

/** Tells them by their shape. A row with a date is never a total, nor one with all that is required a note. */
export class Asides {
  private readonly above: ReadonlySet<string>;
  private readonly firstCells: ReadonlySet<string | undefined>;
  /** By column, the sum of all rows so far and of those since the last total. */
  private readonly sums = new Map<number, { all: number; section: number }>();

  /** `mapped` is the columns that are read. */
  constructor(
    above: readonly RawRow[],
    private readonly mapped: readonly number[],
  ) {
    this.above = new Set(above.map(({ cells }) => keyOf(cells)));
    this.firstCells = new Set(above.map(({ cells }) => cells.find(Boolean)));
  }

  add(column: number, amount: number): void {
    const { all = 0, section = 0 } = this.sums.get(column) ?? {};
    this.sums.set(column, { all: all + amount, section: section + amount });
  }

  /** Whether a row that can be read is worth asking about all the same. */
  mayBe(cells: RawRow['cells']): boolean {
    const first = cells.find(Boolean) ?? '';
    return this.firstCells.has(first) || /計|total/i.test(first) || isExample(cells);
  }

  /** `lacks` says that a required cell is empty. */
  whatIs(cells: RawRow['cells'], lacks: boolean): Aside | null {
    // Files that were joined, or printed in pages, repeat their titles and headings.
    if (this.above.has(keyOf(cells))) return 'repeat';
    if (isExample(cells)) return 'example';
    const filled = cells.filter((cell): cell is string => Boolean(cell));
    const read = this.mapped.filter((index) => cells[index]);
    // Rows made ready for use have their numbers, and formulas that show 0.
    if (read.every((index) => cells[index] === '0') || filled.every((cell) => FORM_WORD.test(plain(cell))))
      return 'nothing';

    const words = filled.filter((cell) => !isNumberLike(cell));
    // A whole row may have 合計 in its remarks.
    const labels = lacks ? words : read.map((index) => cells[index] ?? '');
    const isLabelled = labels.some(
      (cell) => TOTAL.test(cell.normalize('NFKC').trim()) || TOTAL.test(plain(cell)),
    );
    const isTotal =
      words.length === 0
        ? read.every((index) => this.sumsTo(index, cells[index] ?? ''))
        : isLabelled && words.length <= 3 && !words.some(isDateLike);
    if (isTotal) {
      for (const sum of this.sums.values()) sum.section = 0;
      return 'total';
    }
    if (!lacks) return null;
    const [first = ''] = filled;
    // Alone on its row, a code or a date is a row that someone began. A sentence is not.
    const isSentence =
      filled.length === 1 && plain(first).length >= 8 && /[ぁ-ん]/.test(first) && !isDateLike(first);
    const isCaption = filled.length === 1 && CAPTION.test(toHalfWidth(plain(first)));
    // A code may begin with a mark too, and then it has values beside it.
    const isNote = filled.length <= (/^\p{L}/u.test(first) ? 4 : 2) && NOTE.test(plain(first));
    return isSentence || isCaption || isNote ? 'note' : null;
  }

  private sumsTo(column: number, text: string): boolean {
    const amount = parseYen(text);
    const sum = this.sums.get(column);
    return amount.ok && (amount.value === sum?.all || amount.value === sum?.section);
  }
}
