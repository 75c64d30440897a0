import { ImportKind, type Tally } from '@shared/api/imports';
import { refuse, type Parsed } from '@shared/japanese/parsed';
import type { Column, Input } from '../kinds/kind';
import { findingAt, type Located, type Report } from '../report';
import type { MergedCell, RawRow } from '../../../adapters/files/format';
import { bareCell } from '../../../adapters/files/open';
import { headingKey, type HeadingRow } from './headings';

const REMEMBERED_CELLS = 5_000;
const QUOTED_LENGTH = 40;
const TOTAL = /^(?:(?:総合?|合|小)?計|total)$/i;
const FORMULA_ERROR = /^#(?:N\/A|REF!|VALUE!|DIV\/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!|#+)$/;

interface Placed {
  key: string;
  column: Column;
  index: number;
  /** Dates, codes and choices repeat down a column. */
  seen: Map<string, Parsed<unknown>>;
}

function quoted(text: string): string {
  const characters = Array.from(text.slice(0, QUOTED_LENGTH * 3).replace(/[\p{Cc}\p{Cs}]/gu, ' '));
  return `「${characters.slice(0, QUOTED_LENGTH).join('')}${characters.length > QUOTED_LENGTH ? '…' : ''}」`;
}

function parseCell({ column, seen }: Placed, text: string): Parsed<unknown> {
  if (text === '')
    return column.required ? refuse('空欄です。入力してください') : { ok: true, value: column.blank };
  let parsed = seen.get(text);
  if (parsed) return parsed;

  if (text.length > 1_000) parsed = refuse('長すぎます');
  else if (text.includes('\ufffd'))
    parsed = refuse('文字化けしています。CSV UTF-8 か xlsx で保存し直してください');
  else if (FORMULA_ERROR.test(text)) parsed = refuse('数式がエラーか、計算されていません');
  else parsed = column.parse(text);
  if (!parsed.ok) parsed = refuse(`${parsed.error}（入力は${quoted(text)}）`);
  if (seen.size < REMEMBERED_CELLS) seen.set(text, parsed);
  return parsed;
}

/** A required value is not copied down, since one amount beside two rows may be the total of both. */
function parseMerged(placed: Placed, { text }: MergedCell): Parsed<unknown> {
  return placed.column.required
    ? refuse('上の行とセルが結合されています。結合を解除して、行ごとに入力してください')
    : parseCell(placed, bareCell(text));
}

/** Turns the rows under a heading row into checked values. */
export class RowReader {
  private readonly placed: Placed[] = [];
  private readonly headings: Located['headings'];
  private readonly tally: Tally;
  private readonly width: number;
  private readonly unheaded = new Set<number>();
  readonly usable: boolean;

  constructor(
    private readonly report: Report,
    file: string,
    { kind, line, cells, missing }: HeadingRow,
    private readonly input: Input,
  ) {
    const columns = Object.entries(kind.columns);
    const label = ImportKind.labelOf(kind.name);
    this.headings = Object.fromEntries(columns.map(([key, { heading }]) => [key, heading]));
    this.tally = report.openTally(file, kind.name);
    this.width = cells.findLastIndex((cell) => bareCell(cell) !== '') + 1;

    const faults = missing.map(({ heading }) => ({
      column: heading,
      message: `${label}のファイルに必要な列がありません`,
    }));
    for (let index = 0; index < this.width; index++) {
      const text = headingKey(cells[index] ?? '');
      const [key, column] = columns.find(([, { heading }]) => heading === text) ?? [];
      if (text === '') this.unheaded.add(index);
      else if (!key || !column) {
        const name = quoted(bareCell(cells[index])).slice(1, -1);
        report.addNotice({
          file,
          row: line,
          column: name,
          message: `${label}のファイルにない列なので、読み飛ばします`,
        });
      } else if (this.placed.some((each) => each.key === key))
        faults.push({ column: text, message: '同じ見出しの列が2つあります' });
      else this.placed.push({ key, column, index, seen: new Map() });
    }
    for (const fault of faults) report.addError({ file, row: line, ...fault });
    this.usable = faults.length === 0;
  }

  read({ line, cells, merged }: RawRow): void {
    const texts = Array.from(cells, bareCell);
    if (texts.every((text) => text === '')) return;
    // Files that were joined, or printed in pages, repeat their headings.
    if (this.placed.every(({ index, column }) => headingKey(texts[index] ?? '') === column.heading)) return;

    if (this.isTotal(texts)) {
      this.report.addNotice({
        file: this.tally.file,
        row: line,
        column: null,
        message: '合計の行なので、読み飛ばします',
      });
      return;
    }

    const row: Located & Record<string, unknown> = { tally: this.tally, line, headings: this.headings };
    let sound = this.checkStrayCells(line, texts);
    for (const placed of this.placed) {
      const own = texts[placed.index] ?? '';
      const above = merged?.[placed.index];
      const parsed =
        own === '' && above && above.through >= line ? parseMerged(placed, above) : parseCell(placed, own);
      if (parsed.ok) {
        row[placed.key] = parsed.value;
        if (parsed.notice) this.report.addNotice(findingAt(row, placed.key, parsed.notice));
      } else {
        this.report.addError(findingAt(row, placed.key, parsed.error));
        sound = false;
      }
    }
    (sound ? this.input.rows : this.input.rejected).push(row);
  }

  /** It must also lack something required, so that no row that could be imported is ever passed over. */
  private isTotal(texts: readonly string[]): boolean {
    const lacking = this.placed.some(({ column, index }) => column.required && !texts[index]);
    return lacking && TOTAL.test(headingKey(texts.find((text) => text !== '') ?? ''));
  }

  /** A value past the last heading usually means that a comma, as in 1,320, has shifted the row. */
  private checkStrayCells(line: number, texts: readonly string[]): boolean {
    const at = (index: number) => ({ file: this.tally.file, row: line, column: `${index + 1}列目` }) as const;
    for (const index of this.unheaded) {
      if (!texts[index]) continue;
      this.report.addNotice({ ...at(index), message: '見出しのない列なので、読み飛ばします' });
      this.unheaded.delete(index);
    }
    const stray = texts.findIndex((text, index) => index >= this.width && text !== '');
    if (stray === -1) return true;
    this.report.addError({
      ...at(stray),
      message: `見出しのない列に${quoted(texts[stray] ?? '')}があります。値の中のカンマで列がずれていないか確かめてください`,
    });
    return false;
  }
}
