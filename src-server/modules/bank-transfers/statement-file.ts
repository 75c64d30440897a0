import type { RawRow } from '../../adapters/files/format';
import type { Context } from '../../core/context';
import type { Intake } from '../receivables/payment-file';
import { headingLineOf, readBankCsv } from './bank-csv';
import { takeIn } from './transfer-files';

/** What a person can say that a column is. */
export const STATEMENT_FIELDS = {
  date: { heading: '取引日' },
  deposit: { heading: '入金額' },
  name: { heading: '振込依頼人名' },
};
export type StatementField = keyof typeof STATEMENT_FIELDS;

export interface StatementLayout {
  headingLine: number | null;
}

export function proposeColumns(headings: readonly string[]): (StatementField | null)[] {
  const fields = Object.keys(STATEMENT_FIELDS) as StatementField[];
  return headings.map((text) => fields.find((field) => STATEMENT_FIELDS[field].heading === text) ?? null);
}

export function findStatement(top: readonly RawRow[]): StatementLayout | null {
  const headingLine = headingLineOf(top);
  return headingLine === undefined ? null : { headingLine };
}

export function mappedStatement(
  headingLine: number | null,
  _fields: readonly (StatementField | null)[],
): StatementLayout {
  return { headingLine };
}

export async function takeInStatement(
  ctx: Context,
  rows: readonly RawRow[],
  _layout: StatementLayout,
  fileId: number,
): Promise<Intake> {
  const { transfers, blankLines } = readBankCsv(rows);
  const { notices = [], ...intake } = await takeIn(ctx, transfers, fileId);
  const message = '入金額も出金額も空欄のため、この行は取り込みません';
  return { ...intake, notices: [...blankLines.map((line) => ({ line, message })), ...notices] };
}
