// Read here because no library both streams a workbook and tells which rows are hidden, struck through or merged,
// or which formulas were never calculated. read-excel-file 9.3 takes 和暦 date cells for numbers, and hucre 1.0 sees
// the marks only with a whole sheet in memory (785 MB for 100,000 rows of 20 cells).
import { checkRowCount, Unreadable, type Batch, type Format, type RawRow, type Sheet } from './format';
import { unzip } from './unzip';
import { columnOf, followMerges } from './xlsx-merges';
import { readStyles, showNumber, type CellStyle } from './xlsx-styles';
import { BROKEN_WORKBOOK, isOn, readXml, scanXml, type Attributes, type Visitor } from './xml';

const NEEDED =
  /^xl\/(workbook|styles|sharedStrings|worksheets\/(_rels\/)?[^/]+|comments.*|_rels\/workbook)\.xml(\.rels)?$/i;
/** Any other sheet that cannot be found has lost its rows. */
const WITHOUT_ROWS = /\/(chart|dialog|macro)sheets\//i;
const MAX_COLUMNS = 1_000;
const MAX_SHEETS = 100;
/** More than real text fits into the 200 MB. */
const MAX_STRING_ELEMENTS = 10_000_000;

interface Workbook {
  strings: string[];
  /** The indexes of those that have a struck-through run. */
  struckStrings: Set<number>;
  styles: CellStyle[];
  from1904: boolean;
}

export const xlsx: Format = {
  recognises: (bytes) => bytes.toString('latin1', 0, 2) === 'PK' && (bytes[2] ?? 0xff) < 0x09,
  async open(bytes) {
    const parts = await unzip(bytes, NEEDED);
    const book: Workbook = {
      strings: [],
      struckStrings: new Set(),
      styles: await readStyles(parts.get('xl/styles.xml')),
      from1904: false,
    };
    await readXml(
      parts.get('xl/sharedStrings.xml'),
      textOf('si', (text, struck) => {
        if (struck) book.struckStrings.add(book.strings.length);
        book.strings.push(text);
      }),
      MAX_STRING_ELEMENTS,
    );

    const targets = new Map<string | undefined, string>();
    await readXml(parts.get('xl/_rels/workbook.xml.rels'), {
      open: (_name, { Id, Target = '' }) =>
        targets.set(Id, Target.startsWith('/') ? Target.slice(1) : `xl/${Target}`),
    });
    const sheets: (Sheet & { target: string })[] = [];
    await readXml(parts.get('xl/workbook.xml'), {
      open(element, attributes) {
        const { name = '', state = 'visible', date1904 = '' } = attributes;
        if (element === 'workbookPr') book.from1904 = isOn(date1904);
        if (element !== 'sheet') return;
        const target = targets.get(attributes['r:id']) ?? '';
        const xml = parts.get(target);
        if (xml) sheets.push({ name, target, hidden: state !== 'visible', batches: batchesOf(xml, book) });
        else if (state === 'visible' && !WITHOUT_ROWS.test(target)) throw new Unreadable(BROKEN_WORKBOOK);
      },
    });
    if (sheets.length === 0 || sheets.length > MAX_SHEETS) throw new Unreadable(BROKEN_WORKBOOK);
    for (const sheet of sheets) sheet.comments = await commentsOf(parts, sheet.target);
    return sheets;
  },
};

async function commentsOf(parts: ReadonlyMap<string, Buffer>, sheet: string): Promise<Sheet['comments']> {
  let xml: Buffer | undefined;
  await readXml(parts.get(sheet.replace(/[^/]+$/, '_rels/$&.rels')), {
    open(_name, { Type = '', Target = '' }) {
      if (Type.endsWith('/comments')) xml = parts.get(Target.replace(/^(?:\.\.|\/xl)/, 'xl'));
    },
  });
  const comments: NonNullable<Sheet['comments']> = [];
  let line = 0;
  const { open, close } = textOf('comment', (text) => comments.push({ line, text }));
  await readXml(xml, {
    open(name, attributes) {
      if (name === 'comment') line = Number(attributes.ref?.replace(/\D/g, ''));
      open(name, attributes);
    },
    close,
  });
  return comments;
}

/** Joins the runs of rich text in each `element`, leaving out the furigana that Excel keeps beside them. */
function textOf(element: string, take: (text: string, struck: boolean) => void): Required<Visitor> {
  let runs = '';
  let struck = false;
  let inFurigana = false;
  return {
    open(name, { val = '1' }) {
      if (name === element) [runs, struck] = ['', false];
      if (name === 'strike') struck ||= isOn(val);
      if (name === 'rPh') inFurigana = true;
    },
    close(name, text) {
      if (name === 'rPh') inFurigana = false;
      if (name === 't' && !inFurigana) runs += text;
      if (name === element)
        take(
          runs.replace(/_x([\dA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16))),
          struck,
        );
    },
  };
}

function shown({ t: type = 'n', s: style = '0' }: Attributes, value: string, book: Workbook): string {
  if (value === '') return '';
  if (type === 's') return book.strings[Number(value)] ?? '#REF!';
  if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
  return type === 'n' ? showNumber(Number(value), book.styles[Number(style)], book.from1904) : value;
}

function countRows(bytes: Buffer): void {
  let count = 0;
  for (let at = bytes.indexOf('</row>'); at !== -1; at = bytes.indexOf('</row>', at + 1))
    checkRowCount(++count);
}

function* batchesOf(xml: Buffer, book: Workbook): Generator<Batch> {
  countRows(xml);
  const withMerges = followMerges(xml);
  let rows: RawRow[] = [];
  let row: RawRow & { cells: string[] } = { line: 0, cells: [] };
  let cell: Attributes = {};
  let count = 0;
  let column = -1;
  const put = (text: string, struck = false): void => {
    if (column >= MAX_COLUMNS) return;
    row.cells[column] = text;
    if (text !== '' && (struck || book.styles[Number(cell.s ?? 0)]?.struck) && !row.struck?.includes(column))
      row.struck = [...(row.struck ?? []), column];
  };
  const inline = textOf('is', put);

  const scanning = scanXml(xml, {
    open(name, attributes) {
      if (name === 'row') {
        // An empty row has no end tag to be counted by.
        checkRowCount(++count);
        [row, column] = [{ line: parseInt(attributes.r ?? '', 10) || row.line + 1, cells: [] }, -1];
        if (isOn(attributes.hidden) || Number(attributes.ht) === 0) row.hidden = true;
      } else if (name === 'c')
        [cell, column] = [attributes, attributes.r ? columnOf(attributes.r) : column + 1];
      else inline.open(name, attributes);
    },
    close(name, text) {
      // A formula's result follows it. One that was never calculated must not pass for an empty cell.
      if (name === 'f') put('#N/A');
      else if (name === 'v' && (text !== '' || cell.t === 'str'))
        put(shown(cell, text, book), cell.t === 's' && book.struckStrings.has(Number(text)));
      else if (name === 'row' && row.cells.length > 0) rows.push(withMerges(row));
      else inline.close(name, text);
    },
  });
  for (const share of scanning) {
    yield { rows, share };
    rows = [];
  }
}
