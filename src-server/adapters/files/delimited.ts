import { finished } from 'node:stream/promises';
import { CsvError, parse } from 'csv-parse';
import iconv from 'iconv-lite';
import { checkRowCount, Unreadable, type Batch, type Format, type RawRow } from './format';

const ENCODINGS = ['utf8', 'cp932', 'utf16le', 'utf16be', 'euc-jp'] as const;
const DELIMITERS = [',', '\t', ';', '|'];
const SNIFFED_BYTES = 64 * 1024;
const CHUNK_BYTES = 128 * 1024;
/** Without a limit, one endless row would be held whole. */
const MAX_ROW_BYTES = 1024 * 1024;

interface Dialect {
  encoding: (typeof ENCODINGS)[number];
  delimiter: string;
}

/** CSV and its relatives. Anything may be one, so this is tried last. */
export const delimited: Format = {
  recognises: () => true,
  open(bytes, isHeading) {
    const dialect = dialectOf(bytes, isHeading);
    checkRowCount(countLines(bytes));
    return [{ name: null, batches: batchesOf(bytes, dialect) }];
  },
};

/** The first lines as cells, to tell what a file is. It does not understand commas within quotes. */
export function peekRows(bytes: Buffer, isHeading: (text: string) => boolean): string[][] {
  const { encoding, delimiter } = dialectOf(bytes, isHeading);
  return firstLines(bytes, encoding).map((line) => cellsOf(line, delimiter));
}

/** Every row that is not blank. */
export async function readRows(bytes: Buffer, isHeading: (text: string) => boolean): Promise<RawRow[]> {
  checkRowCount(countLines(bytes));
  const all: RawRow[] = [];
  for await (const { rows } of batchesOf(bytes, dialectOf(bytes, isHeading)))
    for (const row of rows) if (row.cells.some(Boolean)) all.push(row);
  return all;
}

function firstLines(bytes: Buffer, encoding: string): string[] {
  return iconv.decode(bytes.subarray(0, SNIFFED_BYTES), encoding).split(/[\r\n]+/, 100);
}

function cellsOf(line: string, delimiter: string): string[] {
  return line.replaceAll('"', '').split(delimiter, 200);
}

/** The right encoding and delimiter are those under which some line shows the most headings. */
function dialectOf(bytes: Buffer, isHeading: (text: string) => boolean): Dialect {
  let best: Dialect & { score: number } = { encoding: 'utf8', delimiter: ',', score: 0 };
  for (const encoding of ENCODINGS) {
    const lines = firstLines(bytes, encoding);
    for (const delimiter of DELIMITERS) {
      const scores = lines.map((line) => cellsOf(line, delimiter).filter(isHeading).length);
      const score = Math.max(...scores);
      if (score > best.score) best = { encoding, delimiter, score };
    }
  }
  return best;
}

/** Counts line ends without parsing, so that a file with too many is refused at once. */
function countLines(bytes: Buffer): number {
  const end = bytes.includes(0x0a) ? 0x0a : 0x0d;
  const wide = bytes.subarray(0, SNIFFED_BYTES).includes(0);
  let count = 0;
  for (let at = bytes.indexOf(end); at !== -1; at = bytes.indexOf(end, at + 1)) {
    // In UTF-16 the same byte is also half of characters such as 上.
    if (!wide || bytes[at - 1] === 0 || bytes[at + 1] === 0) checkRowCount(++count);
  }
  return count;
}

async function* batchesOf(bytes: Buffer, { encoding, delimiter }: Dialect): AsyncGenerator<Batch> {
  let rows: RawRow[] = [];
  let line = 0;
  const parser = parse({
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: true,
    rtrim: true,
    on_record(cells: string[]) {
      rows.push({ line: ++line, cells });
      return null;
    },
  });
  const failure = finished(parser.resume()).catch((error: unknown) => error);
  const decoder = iconv.getDecoder(encoding);
  let lastRowAt = 0;

  for (let at = 0; at < bytes.length && !parser.errored; at += CHUNK_BYTES) {
    // Old Windows programs end a file with Ctrl-Z.
    const text = decoder.write(bytes.subarray(at, at + CHUNK_BYTES)).replaceAll('\x1a', '');
    await new Promise((resolve) => parser.write(text, resolve));
    if (at + CHUNK_BYTES >= bytes.length) break;
    if (rows.length > 0) lastRowAt = at;
    if (at - lastRowAt > MAX_ROW_BYTES)
      throw new Unreadable(
        '行が長すぎるか、引用符（"）の対応が取れていないため、この行から先を読めません',
        line + 1,
      );
    yield { rows, share: (at + CHUNK_BYTES) / bytes.length };
    rows = [];
  }
  if (!parser.errored) parser.end(decoder.end() ?? '');
  const error = await failure;
  yield { rows, share: 1 };
  if (error instanceof CsvError)
    throw new Unreadable('引用符（"）の対応が取れていないため、この行から先を読めません', line + 1);
  if (error instanceof Error) throw error;
}
