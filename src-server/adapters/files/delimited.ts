import { finished } from 'node:stream/promises';
import { CsvError, parse } from 'csv-parse';
import Encoding from 'encoding-japanese';
import iconv from 'iconv-lite';
import { checkRowCount, Unreadable, type Batch, type Format, type RawRow } from './format';

const CHUNK_BYTES = 128 * 1024;
/** Without a limit, one endless row would be held whole. */
const MAX_ROW_BYTES = 1024 * 1024;

/** CSV and its relatives. Anything may be one, so this is tried last. */
export const delimited: Format = {
  recognises: () => true,
  open(bytes) {
    const encoding = Encoding.detect(bytes, ['UTF16', 'UTF8', 'EUCJP', 'SJIS']) || 'UTF8';
    countLines(bytes, encoding === 'UTF16');
    return [{ name: null, batches: batchesOf(bytes, encoding) }];
  },
};

/** csv-parse's discovery throws on a quoted cell and on any character past ASCII, so it sees only the marks. */
function delimiterOf(sample: string): Buffer[] {
  const probe = parse({ delimiter_auto: { size: 0 }, relax_column_count: true });
  probe.write(`${sample.replace(/"[^"]*"|[^",\t;|\r\n]+|"/g, '').replace(/[\r\n]+/g, '\n')}\n`);
  return probe.destroy().options.delimiter;
}

/** Counts line ends without parsing, so that a file with too many is refused at once. */
function countLines(bytes: Buffer, wide: boolean): void {
  const end = bytes.includes(0x0a) ? 0x0a : 0x0d;
  let count = 0;
  for (let at = bytes.indexOf(end); at !== -1; at = bytes.indexOf(end, at + 1)) {
    // In UTF-16 the same byte is also half of characters such as 上.
    if (!wide || bytes[at - 1] === 0 || bytes[at + 1] === 0) checkRowCount(++count);
  }
}

async function* batchesOf(bytes: Buffer, encoding: string): AsyncGenerator<Batch> {
  let rows: RawRow[] = [];
  let line = 0;
  const parser = parse({
    delimiter: delimiterOf(iconv.decode(bytes.subarray(0, CHUNK_BYTES), encoding)),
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
