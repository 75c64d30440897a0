// The bank's side, for the demo and the tests. It shares no code with the readers that it feeds.
import iconv from 'iconv-lite';
import { sum } from '@shared/kit/collections';
import type { IsoDate } from '@shared/japanese/calendar';

const n = (value: number, width: number): string => String(value).padStart(width, '0');
const totals = (amounts: number[]): string =>
  n(amounts.length, 6) +
  n(
    sum(amounts, (amount) => amount),
    12,
  );
const fileOf = (records: string[], width: number, lineEnd: string): Buffer =>
  iconv.encode(records.map((record) => record.padEnd(width) + lineEnd).join(''), 'cp932');

/** The bank's answer to a request. `codeOf` gives each line's 振替結果コード. */
export function debitResultOf(
  request: Uint8Array,
  codeOf: (line: { contractId: number; index: number }) => string | undefined = () => '0',
): Buffer {
  const [header = '', ...rest] = iconv.decode(Buffer.from(request), 'cp932').match(/.{120}/g) ?? [];
  const data = rest.slice(0, -2).map((record, index) => {
    const code = codeOf({ contractId: Number(record.slice(91, 101)), index }) ?? '0';
    return record.slice(0, 111) + code;
  });
  const amounts = (records: string[]): number[] => records.map((record) => Number(record.slice(80, 90)));
  const parts = [
    data,
    data.filter((record) => record.endsWith('0')),
    data.filter((record) => !record.endsWith('0')),
  ];
  return fileOf([header, ...data, `8${parts.map(amounts).map(totals).join('')}`, '9'], 120, '\r\n');
}

export interface Remittance {
  on: IsoDate;
  /** In half-width kana. */
  name: string;
  amount: number;
  reference?: number;
  edi?: string;
  cancels?: boolean;
}

/** A 振込入金通知. */
export function transferFileOf(
  lines: readonly Remittance[],
  { layout = 'A', lineEnd = '\r\n' } = {},
): Buffer {
  const wareki = (date: IsoDate): string =>
    n(Number(date.slice(0, 4)) - 2018, 2) + date.slice(5).replace('-', '');
  const day = wareki(lines[0]?.on ?? '2026-01-05');
  const data = lines.map(({ on, name, amount, reference, edi = '', cancels }) =>
    [
      `2${reference === undefined ? ' '.repeat(6) : n(reference, 6)}${wareki(on).repeat(2)}`,
      `${n(layout === 'B' ? 0 : amount, 10)}${n(0, 10)}${' '.repeat(10)}${name.padEnd(78)}${cancels ? '1' : ' '}`,
      `${layout === 'B' ? n(amount, 12) + n(0, 12) : ''}${edi}`,
    ].join(''),
  );
  const total = (cancelled: boolean): string =>
    totals(lines.filter(({ cancels = false }) => cancels === cancelled).map(({ amount }) => amount));
  const header = `1010${day.repeat(3)}0001${' '.repeat(15)}001${' '.repeat(15)}11234567`;
  return fileOf([header, ...data, `8${total(false)}${total(true)}`, '9'], 200, lineEnd);
}
