import { setImmediate } from 'node:timers/promises';
import { FILE_TOO_LARGE, MAX_FILE_BYTES, type Upload } from '@shared/api/imports';
import { present } from '@shared/collections';
import { Unreadable } from '../../../adapters/files/format';
import { openSheets, rowsOf, tableOf, type Table } from '../../../adapters/files/open';
import { findStatement, takeInStatement } from '../../bank-transfers/statement-file';
import type { PaymentSheet } from '../../receivables/payment-file';
import { isNoticeSheet } from '../../store/read-notices';
import { storeNotices } from '../../store/take-in-notices';
import type { Input, Kind } from '../kinds/kind';
import { PAYMENT_FILE_KINDS } from '../payment-files/kinds';
import { digestOf, type PaymentFile } from '../payment-files/take-in';
import type { Session } from '../session';
import { findHeadings } from './headings';
import { RowReader } from './row-reader';

const NO_HEADINGS = '見出しの行が見つからず、何のファイルか分かりません。ひな形と同じ見出しを付けてください';
const UNKNOWN =
  '入金のファイルとして読めません。銀行や収納代行会社から受け取ったファイルを、そのまま選んでください';

type Reader = Pick<Session, 'report'> & { ctx: Pick<Session['ctx'], 'progress'> };
interface Read {
  inputs: Map<Kind, Input>;
  paymentFiles: PaymentFile[];
}

/** The rows of each kind, in the order of `kinds`. What cannot be read is reported. */
export async function readFiles(
  session: Reader,
  files: readonly Upload[],
  kinds: readonly Kind[],
): Promise<Read> {
  const read: Read = {
    inputs: new Map(kinds.map((kind) => [kind, { rows: [], rejected: [], incomplete: false }])),
    paymentFiles: [],
  };
  for (const { name, bytes } of files) {
    const file = name.replace(/[\p{Cc}\p{Cs}]/gu, '');
    try {
      await readFile(session, file, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), read);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      session.report.addError({ file, row: error.line, column: null, message: error.message });
      // It may hold what other files refer to.
      for (const input of read.inputs.values()) input.incomplete = true;
    }
  }
  return read;
}

async function readFile(session: Reader, file: string, bytes: Buffer, read: Read): Promise<void> {
  if (bytes.length === 0) throw new Unreadable('ファイルが空です');
  if (bytes.length > MAX_FILE_BYTES) throw new Unreadable(FILE_TOO_LARGE);
  const fixed = PAYMENT_FILE_KINDS.find(({ recognises }) => recognises(bytes));
  if (fixed) {
    const takeIn: PaymentFile['takeIn'] = (ctx, id) => fixed.takeIn(ctx, bytes, id);
    read.paymentFiles.push({ name: file, label: fixed.label, digest: digestOf(bytes), takeIn });
    return;
  }

  const sheets = await openSheets(bytes);
  let anyRead = false;
  for (const sheet of sheets) {
    const name = sheets.length === 1 ? file : `${file}［${sheet.name ?? ''}］`;
    const table = sheet.hidden ? null : await tableOf(sheet);
    const money = table && paymentSheetOf(table);
    if (money) {
      const rows = await rowsOf(table);
      const takeIn: PaymentFile['takeIn'] = (ctx, id) => money.takeIn(ctx, rows, id);
      read.paymentFiles.push({ name, label: money.label, digest: digestOf(bytes), takeIn });
    }
    if (money || (table && (await readSheet(session, name, table, read.inputs)))) anyRead = true;
    else if (sheets.length > 1 && table?.top.length !== 0) {
      const message = `${table ? '見出しの行がない' : '非表示の'}シートなので、読み飛ばします`;
      session.report.addNotice({ file: name, row: null, column: null, message });
    }
  }
  if (!anyRead) throw new Unreadable(read.inputs.size > 0 ? NO_HEADINGS : UNKNOWN);
}

function paymentSheetOf({ top }: Table): PaymentSheet | null {
  if (isNoticeSheet(top)) return storeNotices;
  const layout = findStatement(top);
  return (
    layout && { label: '銀行の入出金明細', takeIn: (ctx, rows, id) => takeInStatement(ctx, rows, layout, id) }
  );
}

async function readSheet(
  { ctx, report }: Reader,
  name: string,
  table: Table,
  inputs: Read['inputs'],
): Promise<boolean> {
  const headingRow = findHeadings(table.top, [...inputs.keys()]);
  if (!headingRow) return false;
  const input = present(inputs.get(headingRow.kind));
  const reader = new RowReader(report, name, headingRow, input);
  if (!reader.usable) return (input.incomplete = true);
  for await (const { rows, share } of table.batches) {
    for (const row of rows) if (row.line > headingRow.line) reader.read(row);
    ctx.progress({ done: Math.round(share * 100), total: 100, label: `${name} を読込中` });
    await setImmediate();
  }
  return true;
}
