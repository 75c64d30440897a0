// The CSV in which 電算システム (DSK) reports payments. Other agents' layouts differ, and would each need a reader.
import { parseDate } from '@shared/japanese/dates';
import type { IsoDate } from '@shared/japanese/calendar';
import { parseYen } from '@shared/japanese/numbers';
import { Unreadable, type RawRow } from '@server/adapters/files/format';
import { amountIn, isBarcode } from '@server/modules/billing/slips/barcode';

const KINDS = {
  '01': 'provisional',
  '02': 'confirmed',
  '03': 'cancelled',
  // A post office reports once, and finally.
  '12': 'postOffice',
  '22': 'correction',
  '81': 'realTime',
} as const;

const COLUMNS = [
  '種別',
  '収納日',
  '収納時刻',
  'バーコード情報',
  '金額',
  'コンビニ本部コード',
  'コンビニ名',
  'コンビニ店舗コード',
  '振込日',
  'データ作成日',
] as const;
type Column = (typeof COLUMNS)[number];

export interface Notice {
  line: number;
  kind: (typeof KINDS)[keyof typeof KINDS];
  barcode: string;
  paid_on: IsoDate;
  /** HH:MM */
  paid_at: string;
  chain_code: string;
  chain_name: string;
  store_code: string;
  amount: number;
  remit_on: IsoDate | null;
}

const plain = (text: string): string => text.normalize('NFKC').trim();
/** Not always the first row: someone may have put a title above it. */
const isHeadingRow = (cells: RawRow['cells']): boolean =>
  cells.some((cell) => plain(cell ?? '') === 'バーコード情報');

export function isNoticeSheet(top: readonly RawRow[]): boolean {
  return top.some(({ cells }) => isHeadingRow(cells));
}

export function readNotices(all: readonly RawRow[], today: IsoDate): Notice[] {
  const [head, ...rows] = all.slice(
    Math.max(
      0,
      all.findIndex(({ cells }) => isHeadingRow(cells)),
    ),
  );
  const headings = head?.cells.map((cell) => plain(cell ?? '')) ?? [];
  const missing = COLUMNS.filter((column) => !headings.includes(column));
  if (missing.length > 0)
    throw new Unreadable(`見出しに「${missing.join('」「')}」がありません`, head?.line ?? 1);
  return rows.map((row) => noticeIn(row, headings, today));
}

function noticeIn({ line, cells }: RawRow, headings: readonly string[], today: IsoDate): Notice {
  const refuse = (column: Column, cause: string): Unreadable => new Unreadable(`${column}: ${cause}`, line);
  function text(column: Column): string {
    const value = plain(cells[headings.indexOf(column)] ?? '');
    if (value === '') throw refuse(column, '空欄です。ファイルが途中で切れていないか確かめてください');
    if (value.length > 60 || /[\p{Cc}\p{Cs}]/u.test(value)) throw refuse(column, '読めない文字があります');
    return value;
  }
  function date(column: Column): IsoDate {
    const parsed = parseDate(text(column));
    if (!parsed.ok) throw refuse(column, parsed.error);
    return parsed.value;
  }
  // A spreadsheet drops leading zeros, which must not make one payment into two.
  const code = (column: Column): string => text(column).replace(/^0+(?=.)/, '');

  const kind = Object.entries(KINDS).find(([number]) => number === text('種別').padStart(2, '0'))?.[1];
  if (!kind) throw refuse('種別', `「${text('種別')}」は扱えません`);
  const barcode = text('バーコード情報').replace(/^EAN/, '');
  if (!isBarcode(barcode)) throw refuse('バーコード情報', '44桁の数字でないか、チェックデジットが合いません');
  const amount = parseYen(text('金額'));
  if (!amount.ok || amount.value <= 0) throw refuse('金額', '1円以上の金額として読めません');
  // At a post office the payer can write another amount. A till takes only the barcode's.
  const atPostOffice = kind === 'postOffice' || kind === 'correction';
  if (atPostOffice ? amount.value > 999_999_999 : amount.value !== amountIn(barcode))
    throw refuse('金額', `バーコードの金額（${amountIn(barcode)}円）と違います`);
  const [, hour, minute] = /^([01]\d|2[0-3])([0-5]\d)$/.exec(text('収納時刻').padStart(4, '0')) ?? [];
  if (!hour || !minute) throw refuse('収納時刻', '時刻として読めません');
  const paid_on = date('収納日');
  if (paid_on > today) throw refuse('収納日', '今日より後の日付です');
  // The file has no trailer. Its last column is the only sign that a line is whole.
  date('データ作成日');

  return {
    line,
    kind,
    barcode,
    paid_on,
    paid_at: `${hour}:${minute}`,
    chain_code: code('コンビニ本部コード'),
    chain_name: text('コンビニ名'),
    store_code: code('コンビニ店舗コード'),
    amount: amount.value,
    remit_on: code('振込日') === '0' ? null : date('振込日'),
  };
}
