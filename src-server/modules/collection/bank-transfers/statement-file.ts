// A bank's statement, in any layout: what the importer needs to find one, map one and take it in.
import { groupBy } from '@shared/kit/collections';
import type { IsoDate } from '@shared/japanese/calendar';
import type { RawRow } from '@server/adapters/files/format';
import { zenginTypeOf } from '@server/adapters/zengin/records';
import { STATEMENT_TYPE, statementRowsOf } from '@server/adapters/zengin/statement-rows';
import type { Context } from '@server/core/context';
import type { Intake, PaymentFileKind } from '@server/modules/billing/ledger/payment-file';
import { plainOf } from './bank-words';
import { marksProve } from './same-line';
import { textOf } from './statements/columns';
import { fieldsUnder, lackedBy, type Fields } from './statements/fields';
import { BARE_TABLES, RECORD_LAYOUTS, ZENGIN_03, type RecordLayout } from './statements/layouts';
import { readRecords } from './statements/read-records';
import { readTable } from './statements/read-table';
import type { Statement } from './statements/settle';
import { takeIn } from './transfer-files';

export { proposeColumns, STATEMENT_FIELDS, type StatementField } from './statements/fields';

export interface StatementLayout {
  headingLine: number | null;
  fields: Fields;
  /** For rows that each begin with their kind. */
  records?: RecordLayout;
}

/** `top` is the first rows of a sheet. A statement that lacks a column is found too, to be refused for that. */
export function findStatement(top: readonly RawRow[]): StatementLayout | null {
  const lines = top.map(
    ({ cells }) => `${Array.from(cells, (cell) => plainOf(textOf(cell)).replaceAll(',', '')).join()},`,
  );
  const records = RECORD_LAYOUTS.find(({ begins }) => lines.some((line) => begins.test(line)));
  const headed = top.flatMap(({ line, cells }) => {
    const fields = fieldsUnder(cells);
    return fields ? { headingLine: line, fields } : [];
  });
  const table = headed.find(({ fields }) => lackedBy(fields).length === 0) ?? headed[0];
  if (table && (!records || lackedBy(table.fields).length === 0)) {
    // A cash book has a statement's columns, and only its title tells.
    const isCashBook = top.some(
      ({ line }, at) => line < table.headingLine && lines[at]?.includes('現金出納'),
    );
    return isCashBook ? null : table;
  }
  if (records) return { headingLine: null, fields: records.fields, records };
  const bare = BARE_TABLES.find(({ begins }) => begins.test(lines[0] ?? ''));
  return bare ? mappedStatement(null, bare.fields) : null;
}

export function mappedStatement(headingLine: number | null, fields: Fields): StatementLayout {
  return { headingLine, fields };
}

export function readStatement(rows: readonly RawRow[], layout: StatementLayout, today: IsoDate): Statement {
  const parts = layout.records
    ? readRecords(rows, layout.records, today)
    : readTable(rows, layout.headingLine, layout.fields, today);

  // Downloads pasted one under another may overlap.
  const lines = parts.flatMap(({ transfers }, part) => transfers.map((transfer) => ({ transfer, part })));
  const keyOf = ({ transfer }: (typeof lines)[number]): string =>
    [transfer.booked_on, transfer.amount, transfer.payer_name, transfer.is_cancellation].join();
  for (const alike of groupBy(lines, keyOf).values()) {
    for (const { transfer, part } of alike.filter((line) => line.part > alike[0].part)) {
      const first = alike.find((other) => other.part < part && marksProve(other.transfer, transfer));
      if (first) transfer.doubt ??= `${first.transfer.line}行目と同じ内容です`;
    }
  }
  return {
    transfers: lines.map(({ transfer }) => transfer),
    notices: parts.flatMap(({ notices }) => notices),
  };
}

export async function takeInStatement(
  ctx: Context,
  rows: readonly RawRow[],
  layout: StatementLayout,
  fileId: number,
): Promise<Intake> {
  const { transfers, notices } = readStatement(rows, layout, ctx.today);
  const intake = await takeIn(ctx, transfers, fileId);
  return { ...intake, notices: [...notices, ...(intake.notices ?? [])] };
}

export const zenginStatementFile: PaymentFileKind = {
  label: '入出金取引明細',
  recognises: (bytes) => zenginTypeOf(bytes) === STATEMENT_TYPE,
  takeIn: (ctx, bytes, fileId) =>
    takeInStatement(
      ctx,
      statementRowsOf(bytes),
      { ...mappedStatement(null, ZENGIN_03.fields), records: ZENGIN_03 },
      fileId,
    ),
};
