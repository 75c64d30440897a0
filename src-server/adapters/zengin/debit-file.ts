// 預金口座振替, 種別 91. A request and its result share this layout.
import iconv from 'iconv-lite';
import { groupBy, sum } from '@shared/kit/collections';
import type { IsoDate } from '@shared/japanese/calendar';
import { formatNumber } from '@shared/japanese/format';
import { Unreadable } from '../files/format';
import { readGroups, type Field, type Group } from './records';

export const DEBIT_TYPE = '91';
export const COLLECTED = '0';
const WIDTH = 120;

interface Account {
  bank_code: string;
  branch_code: string;
  account_type: number;
  account_number: string;
}

/** Names are already in the bank's characters. */
export type Collector = Account & { collector_code: string; collector_name: string };
export type DebitLine = Account & { holder: string; amount: number; new_code: number; customer_no: string };

export interface DebitResult {
  line: number;
  collector_code: string;
  /** MMDD. The file has no year. */
  day: string;
  customer_no: string;
  account_number: string;
  amount: number;
  result_code: string;
}

const zeroed = (value: number, width: number): string => String(value).padStart(width, '0');
const blank = (width: number): string => ' '.repeat(width);

export const dayOf = (date: IsoDate): string => date.slice(5).replace('-', '');

/** A mandate is debited once in a request, for all its invoices together. */
export function byLine<Debit extends Account & { customer_no: string }>(
  debits: readonly Debit[],
): [Debit, ...Debit[]][] {
  const keyOf = (debit: Debit): string =>
    debit.customer_no + debit.bank_code + debit.branch_code + debit.account_number;
  return [...groupBy(debits, keyOf).values()];
}

export const amountOf = (debits: readonly { amount: number }[]): number =>
  sum(debits, ({ amount }) => amount);

export function writeDebitRequest(
  collector: Collector,
  debitOn: IsoDate,
  debits: readonly DebitLine[],
  lineEnd: string,
): Buffer {
  const lines = byLine(debits).map((shared) => ({ ...shared[0], amount: amountOf(shared) }));
  const office = ({ bank_code, branch_code }: Account): string =>
    bank_code + blank(15) + branch_code + blank(15);
  const number = ({ account_type, account_number }: Account): string => `${account_type}${account_number}`;
  const { collector_code, collector_name } = collector;
  const records = [
    `1${DEBIT_TYPE}0${collector_code}${collector_name.padEnd(40)}${dayOf(debitOn)}${office(collector)}${number(collector)}`,
    ...lines.map(
      (line) =>
        `2${office(line)}${blank(4)}${number(line)}${line.holder.padEnd(30)}${zeroed(line.amount, 10)}${line.new_code}${line.customer_no}0`,
    ),
    `8${zeroed(lines.length, 6)}${zeroed(
      sum(lines, ({ amount }) => amount),
      12,
    )}${zeroed(0, 36)}`,
    '9',
  ];
  return iconv.encode(records.map((record) => record.padEnd(WIDTH) + lineEnd).join(''), 'cp932');
}

export function readDebitResults(file: Buffer): DebitResult[] {
  const results = readGroups(file, DEBIT_TYPE, WIDTH).flatMap(resultsOf);
  if (results.length === 0) throw new Unreadable('データレコードが1件もありません');
  return results;
}

function resultsOf({ header, data, trailer }: Group): DebitResult[] {
  const head = {
    collector_code: header.digits([4, 10, '委託者コード']),
    day: header.digits([54, 4, '引落日']),
  };
  const results = data.map((record) => {
    const result_code = record.text([111, 1, '振替結果コード']);
    if (result_code === '') throw record.fault('振替結果コードが空白です');
    return {
      ...head,
      line: record.line,
      customer_no: record.text([91, 20, '顧客番号']).padStart(20, '0'),
      account_number: record.digits([43, 7, '口座番号']),
      amount: record.number([80, 10, '引落金額']),
      result_code,
    };
  });

  function check(field: Field, computed: number): void {
    const given = trailer.optionalNumber(field) ?? 0;
    if (given === computed) return;
    throw trailer.fault(
      `${field[2]}がデータレコードと合いません（記載 ${formatNumber(given)}、計算 ${formatNumber(computed)}）`,
    );
  }
  function checkTotals(offset: number, name: string, lines: readonly DebitResult[]): void {
    check([offset, 6, `${name}件数`], lines.length);
    check(
      [offset + 6, 12, `${name}金額`],
      sum(lines, ({ amount }) => amount),
    );
  }

  checkTotals(1, '合計', results);
  // Every line of a request says "collected" too. Only the trailer tells the two apart.
  if (results.length > 0 && /^[0 ]*$/.test(trailer.text([19, 36, '結果']))) {
    throw trailer.fault(
      '振替済と振替不能の件数がどちらも0です。これは銀行へ送る依頼ファイルです。銀行から受け取った結果ファイルを選んでください',
    );
  }
  checkTotals(
    19,
    '振替済',
    results.filter(({ result_code }) => result_code === COLLECTED),
  );
  checkTotals(
    37,
    '振替不能',
    results.filter(({ result_code }) => result_code !== COLLECTED),
  );
  return results;
}
