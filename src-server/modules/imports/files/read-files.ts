import { setImmediate } from 'node:timers/promises';
import { FILE_TOO_LARGE, MAX_FILE_BYTES, type Upload } from '@shared/api/imports';
import { present } from '@shared/collections';
import type { Input, Kind } from '../kinds/kind';
import type { Session } from '../session';
import { delimited } from '../../../adapters/files/delimited';
import { Unreadable, type Format, type Sheet } from '../../../adapters/files/format';
import { findHeadings, headingKey } from './headings';
import { bareCell, RowReader } from './row-reader';
import { xlsx } from '../../../adapters/files/xlsx';

/** The container of Excel 97–2003 files, and of any workbook with a password. */
const compoundFile: Format = {
  recognises: (bytes) => bytes.toString('hex', 0, 4) === 'd0cf11e0',
  open() {
    throw new Unreadable(
      '古い形式（.xls）かパスワード付きのブックです。パスワードなしの .xlsx か CSV で保存し直してください',
    );
  },
};

const FORMATS: readonly Format[] = [xlsx, compoundFile, delimited];
const NO_HEADINGS = '見出しの行が見つからず、何のファイルか分かりません。ひな形と同じ見出しを付けてください';

type Reader = Pick<Session, 'report'> & { ctx: Pick<Session['ctx'], 'progress'> };
type Inputs = Map<Kind, Input>;

/** The rows of each kind, in the order of `kinds`. What cannot be read is reported. */
export async function readFiles(
  session: Reader,
  files: readonly Upload[],
  kinds: readonly Kind[],
): Promise<Inputs> {
  const inputs: Inputs = new Map(kinds.map((kind) => [kind, { rows: [], rejected: [], incomplete: false }]));
  for (const { name, bytes } of files) {
    const file = name.replace(/[\p{Cc}\p{Cs}]/gu, '');
    try {
      await readFile(session, file, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), inputs);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      session.report.addError({ file, row: error.line, column: null, message: error.message });
      // It may hold what other files refer to.
      for (const input of inputs.values()) input.incomplete = true;
    }
  }
  return inputs;
}

async function readFile(session: Reader, file: string, bytes: Buffer, inputs: Inputs): Promise<void> {
  if (bytes.length === 0) throw new Unreadable('ファイルが空です');
  if (bytes.length > MAX_FILE_BYTES) throw new Unreadable(FILE_TOO_LARGE);
  const headings = new Set(
    [...inputs.keys()].flatMap(({ columns }) => Object.values(columns).map(({ heading }) => heading)),
  );
  const format = present(FORMATS.find(({ recognises }) => recognises(bytes)));
  const sheets = await format.open(bytes, (text) => headings.has(headingKey(text)));

  let anyRead = false;
  for (const sheet of sheets) {
    const name = sheets.length === 1 ? file : `${file}［${sheet.name ?? ''}］`;
    const result = sheet.hidden ? 'hidden' : await readSheet(session, name, sheet, inputs);
    anyRead ||= result === 'read';
    if (result === 'hidden' || result === 'unknown') {
      const cause = result === 'hidden' ? '非表示の' : '見出しの行がない';
      if (sheets.length > 1)
        session.report.addNotice({
          file: name,
          row: null,
          column: null,
          message: `${cause}シートなので、読み飛ばします`,
        });
    }
  }
  if (!anyRead) throw new Unreadable(NO_HEADINGS);
}

async function readSheet(
  { ctx, report }: Reader,
  name: string,
  sheet: Sheet,
  inputs: Inputs,
): Promise<'read' | 'empty' | 'unknown'> {
  let reader: RowReader | undefined;
  for await (const batch of sheet.batches) {
    let { rows } = batch;
    if (!reader) {
      rows = rows.filter(({ cells }) => cells.some((cell) => bareCell(cell) !== ''));
      if (rows.length === 0) continue;
      const headingRow = findHeadings(rows, [...inputs.keys()]);
      if (!headingRow) return 'unknown';
      const input = present(inputs.get(headingRow.kind));
      reader = new RowReader(report, name, headingRow, input);
      if (!reader.usable) {
        input.incomplete = true;
        break;
      }
      rows = rows.filter(({ line }) => line > headingRow.line);
    }
    for (const row of rows) reader.read(row);
    ctx.progress({ done: Math.round(batch.share * 100), total: 100, label: `${name} を読込中` });
    await setImmediate();
  }
  return reader ? 'read' : 'empty';
}
