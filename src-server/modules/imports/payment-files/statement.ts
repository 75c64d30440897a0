import { SheetKind } from '@shared/api/imports/mappings';
import { rowsOf } from '../../../adapters/files/open';
import {
  mappedStatement,
  STATEMENT_FIELDS,
  takeInStatement,
  type StatementField,
} from '@server/modules/collection/bank-transfers/statement-file';
import type { OpenSheet } from '../files/read-sheet';
import type { PaymentFile } from './take-in';

const FIELDS = Object.keys(STATEMENT_FIELDS) as StatementField[];

/** A statement in a bank's known layout, or in the one that a person mapped. */
export async function statementOf({
  file,
  table,
  layout,
  marks,
}: OpenSheet): Promise<Omit<PaymentFile, 'digest'>> {
  const fields = layout.columns.map(
    ({ field }) => FIELDS.find((key) => STATEMENT_FIELDS[key].heading === field) ?? null,
  );
  const statement = layout.statement ?? mappedStatement(layout.line || null, fields);
  const rows = (await rowsOf(table)).filter((row) => row.line <= layout.line || marks.admits(row));
  return {
    name: file,
    label: SheetKind.labelOf(SheetKind.statement),
    takeIn: (ctx, fileId) => takeInStatement(ctx, rows, statement, fileId),
  };
}
