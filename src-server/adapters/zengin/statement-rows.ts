// 入出金取引明細, 種別 03.
import type { RawRow } from '../files/format';
import { readGroups, type ZenginRecord } from './records';

export const STATEMENT_TYPE = '03';
const WIDTH = 200;
/** Each field's width, without the last filler. */
const HEADER = [1, 2, 1, 6, 6, 6, 4, 15, 3, 15, 3, 1, 10, 40, 1, 1, 14];
const DATA = [1, 8, 6, 6, 1, 2, 12, 12, 6, 6, 1, 7, 3, 10, 48, 15, 15, 20, 20];
const TRAILER = [1, 6, 13, 6, 13, 1, 14, 7];

function rowOf(record: ZenginRecord, widths: readonly number[]): RawRow {
  let end = 0;
  return {
    line: record.line,
    cells: widths.map((width) => record.text([(end += width) - width, width, ''])),
  };
}

/** The fixed-width file as the rows that banks write with commas. */
export function statementRowsOf(file: Buffer): RawRow[] {
  const rows = readGroups(file, STATEMENT_TYPE, WIDTH).flatMap(({ header, data, trailer }) => {
    trailer.digits([7, 13, '入金額合計']);
    for (const record of data) record.digits([24, 12, '取引金額']);
    return [rowOf(header, HEADER), ...data.map((record) => rowOf(record, DATA)), rowOf(trailer, TRAILER)];
  });
  return rows.length === 0 ? [] : [...rows, { line: rows.length + 1, cells: ['9'] }];
}
