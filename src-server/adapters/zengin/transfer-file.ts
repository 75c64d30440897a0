// 振込入金通知, 種別 01.
import { sum } from '@shared/kit/collections';
import { TransferLayout } from '@shared/enums/bank-transfers';
import { dateOf, type IsoDate } from '@shared/japanese/calendar';
import { formatNumber, formatYen } from '@shared/japanese/format';
import { readGroups, type Field, type Group, type ZenginRecord } from './records';

export const TRANSFER_TYPE = '01';
const WIDTH = 200;
/** 令和, then 平成: what to add to the era's year. */
const ERAS = [2018, 1988];

/** One line of money in, from a file of any format. */
export interface Transfer {
  line: number;
  booked_on: IsoDate;
  value_on: IsoDate;
  amount: number;
  payer_name: string;
  memo: string;
  is_cancellation: boolean;
  account: string | null;
  reference: string | null;
  balance_after: string | null;
  /** A statement's whole row. */
  cells?: readonly string[];
  /** Why a clerk must look at it, however well it matches. */
  doubt?: string | null;
}

export function readTransfers(file: Buffer, layout: TransferLayout, today: IsoDate): Transfer[] {
  return readGroups(file, TRANSFER_TYPE, WIDTH).flatMap((group) => transfersOf(group, layout, today));
}

/** A date has no era mark, so it is of the newest era that does not put it in a year still far off. */
function dateIn(record: ZenginRecord, field: Field, today: IsoDate): IsoDate {
  const digits = record.digits(field);
  const part = (at: number): number => Number(digits.slice(at, at + 2));
  const year = ERAS.map((base) => base + part(0)).find((each) => each <= Number(today.slice(0, 4)) + 1);
  const date = year === undefined || part(0) === 0 ? null : dateOf(year, part(2), part(4));
  if (date === null) throw record.fault(`${field[2]}が和暦の日付ではありません（${digits}）`);
  return date;
}

function amountIn(record: ZenginRecord, layout: TransferLayout): number {
  const narrow = record.optionalNumber([19, 10, '金額']) ?? 0;
  const wide =
    layout === TransferLayout.b ? (record.optionalNumber([128, 12, 'フォーマットBの金額']) ?? 0) : 0;
  if (narrow > 0 && wide > 0 && narrow !== wide)
    throw record.fault('2つの金額欄が違います。設定のフォーマット（A・B）を確認してください');
  if (narrow + wide === 0) throw record.fault('金額が0円です。設定のフォーマット（A・B）を確認してください');
  return Math.max(narrow, wide);
}

const unlessZeros = (text: string): string | null => (/^0*$/.test(text) ? null : text);

function transfersOf({ header, data, trailer }: Group, layout: TransferLayout, today: IsoDate): Transfer[] {
  const account = [
    header.digits([22, 4, '銀行コード']),
    header.digits([41, 3, '支店コード']),
    header.digits([60, 7, '口座番号']),
  ].join('-');
  const transfers = data.map((record) => {
    const booked_on = dateIn(record, [7, 6, '勘定日'], today);
    const valueField: Field = [13, 6, '起算日'];
    const mark = record.text([127, 1, '取消区分']);
    if (!['', '0', '1'].includes(mark))
      throw record.fault(`取消区分が 0、1、空白のどれでもありません（${mark}）`);
    const memos: Field[] = [
      [39, 10, '振込依頼人コード'],
      [layout === TransferLayout.b ? 152 : 128, 20, 'EDI情報'],
    ];
    return {
      line: record.line,
      booked_on,
      value_on: unlessZeros(record.text(valueField)) === null ? booked_on : dateIn(record, valueField, today),
      amount: amountIn(record, layout),
      payer_name: record.text([49, 48, '振込依頼人名']),
      memo: memos.flatMap((field) => unlessZeros(record.text(field)) ?? []).join(' '),
      is_cancellation: mark === '1',
      account,
      reference: unlessZeros(record.text([1, 6, '照会番号'])),
      balance_after: null,
    };
  });
  checkTrailer(trailer, transfers);
  return transfers;
}

function checkTrailer(trailer: ZenginRecord, all: readonly Transfer[]): void {
  const describe = (count: number, total: number): string => `${formatNumber(count)}件 ${formatYen(total)}`;
  const totalOf = (lines: readonly Transfer[]): string =>
    describe(
      lines.length,
      sum(lines, ({ amount }) => amount),
    );

  const given = describe(trailer.number([1, 6, '振込合計件数']), trailer.number([7, 12, '振込合計金額']));
  // Banks differ on whether cancellations count in the total.
  const computed = totalOf(all.filter(({ is_cancellation }) => !is_cancellation));
  if (given !== computed && given !== totalOf(all))
    throw trailer.fault(`振込合計がデータレコードと合いません（記載 ${given}、計算 ${computed}）`);

  const count = trailer.optionalNumber([19, 6, '取消合計件数']) ?? 0;
  const total = trailer.optionalNumber([25, 12, '取消合計金額']) ?? 0;
  const cancelled = totalOf(all.filter(({ is_cancellation }) => is_cancellation));
  if (count + total > 0 && describe(count, total) !== cancelled)
    throw trailer.fault(
      `取消合計がデータレコードと合いません（記載 ${describe(count, total)}、計算 ${cancelled}）`,
    );
}
