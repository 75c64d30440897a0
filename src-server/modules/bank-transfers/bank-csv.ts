// A statement saved from net banking. There is no standard, so it is known by its headings.
import { MAX_YEN } from '@shared/api/kit/fields';
import type { IsoDate } from '@shared/japanese/calendar';
import { parseDate } from '@shared/japanese/dates';
import { parseYen } from '@shared/japanese/numbers';
import { parseText } from '@shared/japanese/text';
import { Unreadable, type RawRow } from '../../adapters/files/format';
import type { Transfer } from '../../adapters/zengin/transfer-file';

/** For each column, the first of its headings that a file has. Every `text` column is read. */
const HEADINGS = {
  date: '勘定日 取引日 お取引日 日付 年月日 入出金日 入金日 お取り引き日 取扱日付 取引年月日',
  year: '操作日(年)',
  month: '操作日(月)',
  day: '操作日(日)',
  deposit:
    '入金金額 入金額 お預り金額 お預かり金額 預かり金額 預り金額 お預入れ お預入金額 預入金額 お預け入れ額 受入金額 お預り 入金',
  withdrawal:
    '出金金額 出金額 お支払金額 お支払い金額 支払い金額 支払金額 お引出し お引出金額 引出金額 お引き出し額 払出金額 お支払 出金',
  signed: '入出金 入出金額 取引金額 金額',
  direction: '入払区分 入出金区分 取引区分',
  name: '振込依頼人名 依頼人名 振込人名 振込名義 摘要内容 詳細2 入出金先内容 入出金内容 お取引内容 お取り扱い内容 取引内容 内容 摘要',
  memo: 'EDI情報 振込依頼人コード',
  balance: '残高 差引残高 取引後残高 現在(貸付)高 現在高',
};
type Column = keyof typeof HEADINGS;
type Columns = Record<Column, number[]>;

/** The headings of our own import files, some of which have dates and amounts too. */
const OURS = ['契約番号', '入金番号', '施設コード'];
const BLANK = /^-?$/;
const NOT_A_TRANSFER = /^(?:合計|総計|小計|計|繰越|前月繰越)/;

const keyOf = (cell = ''): string => cell.normalize('NFKC').replace(/\s|\ufeff|\(円\)/g, '');

function columnsOf(cells: RawRow['cells']): Columns | null {
  const keys = cells.map((cell) => keyOf(cell));
  const columns = Object.fromEntries(
    Object.entries(HEADINGS).map(([column, headings]) => [
      column,
      headings
        .split(' ')
        .map((heading) => keys.indexOf(heading))
        .filter((at) => at !== -1),
    ]),
  ) as Columns;
  const has = (column: Column): boolean => columns[column].length > 0;
  const dated = has('date') || (has('year') && has('month') && has('day'));
  const ours = keys.some((key) => OURS.includes(key));
  return dated && (has('deposit') || has('signed')) && has('name') && !ours ? columns : null;
}

export function headingLineOf(top: readonly RawRow[]): number | undefined {
  return top.find(({ cells }) => columnsOf(cells) !== null)?.line;
}

export interface Statement {
  /** The money in. Withdrawals and totals are passed over. */
  transfers: Transfer[];
  /** Rows with no amount at all: a bank's remark, or a deposit that someone erased. */
  blankLines: number[];
}

export function readBankCsv(rows: readonly RawRow[]): Statement {
  const start = rows.findIndex(({ cells }) => columnsOf(cells) !== null);
  const headings = rows[start]?.cells ?? [];
  const columns = columnsOf(headings);
  if (!columns) throw new Unreadable('見出しの行を読めません');
  const needed = Math.max(...Object.values(columns).map(([at = 0]) => at)) + 1;

  const entries = rows
    .slice(start + 1)
    .filter(({ cells }) => !NOT_A_TRANSFER.test(keyOf(cells.find(Boolean))));
  const transfers = entries.flatMap((row) => {
    if (row.cells.length < needed)
      throw new Unreadable('列が足りません。ファイルが途中で切れていないか確認してください', row.line);
    return transferIn(row, columns) ?? [];
  });
  return {
    transfers,
    blankLines: entries.filter((row) => hasNoAmount(row, columns)).map(({ line }) => line),
  };
}

function hasNoAmount({ cells }: RawRow, { deposit, withdrawal, signed }: Columns): boolean {
  // Without a known column for them, withdrawals would all look blank.
  if (withdrawal.length === 0 && signed.length === 0) return false;
  return [...deposit, ...withdrawal, ...signed].every((at) => BLANK.test(cells[at] ?? ''));
}

function transferIn({ line, cells }: RawRow, columns: Columns): Transfer | null {
  const cell = (column: Column): string => columns[column].map((at) => cells[at] ?? '').find(Boolean) ?? '';
  function text(column: Column): string {
    const parsed = parseText(cell(column).replace(/\s+/g, ' '));
    if (parsed.ok && parsed.value.length <= 200) return parsed.value;
    throw new Unreadable(`摘要を読めません。${parsed.ok ? '200文字を超えています' : parsed.error}`, line);
  }

  const signed = columns.deposit.length === 0;
  const given = cell(signed ? 'signed' : 'deposit');
  if (BLANK.test(given)) return null;
  const amount = parseYen(given);
  if (!amount.ok || Math.abs(amount.value) > MAX_YEN) throw new Unreadable('入金額を読めません', line);
  if (amount.value === 0 || (signed && (amount.value < 0 || /出|払|引/.test(cell('direction'))))) return null;

  const booked_on = dateIn(cell('date') || [cell('year'), cell('month'), cell('day')].join('/'), line);
  const balance = parseYen(cell('balance'));
  return {
    line,
    booked_on,
    value_on: booked_on,
    amount: Math.abs(amount.value),
    payer_name: text('name'),
    memo: text('memo'),
    // A deposit with a minus is the bank taking one back.
    is_cancellation: amount.value < 0,
    account: null,
    reference: null,
    balance_after: balance.ok ? String(balance.value) : null,
  };
}

function dateIn(text: string, line: number): IsoDate {
  const date = parseDate(text.replace(/\s+\d{1,2}:\d\d(?::\d\d)?$/, ''));
  if (!date.ok) throw new Unreadable(date.error, line);
  return date.value;
}
