// What a row says of its money: how much, which way, and whether it undoes another row.
import { unique } from '@shared/kit/collections';
import type { RawRow } from '@server/adapters/files/format';
import { isBankWording, plainOf } from '../bank-words';
import { textOf, yenIn, type Columns } from './columns';
import type { StatementField } from './fields';
import { sideIn, undoingIn, type Side, type Undoing } from './words';

const DIRECTION_CODES: Record<string, Side> = { 1: 'in', 2: 'out' };
/** 全銀's 取引区分 for 訂正. */
const CORRECTION_CODE = '19';
const SAYS_NO_SIDE = /^(?:NO\.?|#|連番)$|銀行|金融機関|支店|仕向|時刻/;
const NOT_FLAGGED = /^(?:0+|(?:取消|訂正)?(?:なし|無し?)|通常|正常|有効|完了|確定|済み?|FALSE)$/;
const FLAGGED = /^(?:0*1|[○〇●◯✓レ]|あり|有り?|無効|TRUE)$/;

export interface Money {
  /** With its sign. */
  yen: number;
  field: StatementField;
  /** Some banks put the name in whichever amount column is not in use. */
  stray: string;
}

/** Null for a row with no amount. */
export function moneyIn(row: RawRow, columns: Columns): Money | null {
  const sides = ['deposit', 'withdrawal'] as const;
  for (const [field, other] of [sides, ['withdrawal', 'deposit']] as const) {
    const stray = columns.text(row, other);
    const isWords = yenIn(stray) === null && /^\D|\s|[ァ-ン]/.test(plainOf(stray)) && /\p{L}/u.test(stray);
    const yen = isWords && yenIn(columns.text(row, field)) ? columns.yen(row, field) : null;
    if (yen) return { yen, field, stray };
  }
  const given = ([...sides, 'signed', 'amount'] as const).flatMap((field) => {
    const yen = columns.yen(row, field);
    return yen ? { yen, field, stray: '' } : [];
  });
  if (given[1]?.field === 'withdrawal') throw columns.fault(row, 'deposit', '入金額と出金額の両方があります');
  const [unread] = given[0] ? [] : columns.others(row, (heading) => sideIn(heading) === 'in').filter(yenIn);
  if (unread) throw columns.fault(row, 'deposit', `空欄で、ほかの入金の列に「${unread}」があります`);
  return given[0] ?? null;
}

function statedSide(row: RawRow, columns: Columns): Side | null {
  const sides = columns.placesOf('direction').flatMap((at) => {
    const text = textOf(row.cells[at]);
    const side = DIRECTION_CODES[Number(plainOf(text))] ?? sideIn(text);
    if (side || isBankWording(text)) return side ?? [];
    throw columns.fault(row, at, `「${text.slice(0, 30)}」が入金か出金か分かりません`);
  });
  if (unique(sides).length > 1) throw columns.fault(row, 'direction', '入金と出金の両方が書かれています');
  return sides[0] ?? null;
}

/** What the row's other words say. They count only if they agree. */
function wordedSide(row: RawRow, columns: Columns): Side | null {
  const texts = (['cancellation', 'description', 'name'] as const).flatMap((field) =>
    columns.texts(row, field),
  );
  const words = [...texts.flatMap((text) => text.split(' ')), ...columns.others(row)].filter(
    (word) => isBankWording(word) || /^[入出]$/.test(word),
  );
  const sides = unique([...columns.texts(row, 'kind'), ...words].flatMap((word) => sideIn(word) ?? []));
  return sides.length === 1 ? (sides[0] ?? null) : null;
}

/** Whether the row has a code that is not understood, and that may say which way its money went. */
function mayBeCoded(row: RawRow, columns: Columns): boolean {
  const unread = columns.others(row, (heading) => !SAYS_NO_SIDE.test(heading));
  return (
    columns.has('direction') ||
    [...unread, ...columns.texts(row, 'kind')].some((text) => text.length <= 3 && !isBankWording(text))
  );
}

/** A list of transfers received has no other way to say so than by naming who sent each, and no payee. */
function listsSenders(row: RawRow, columns: Columns): boolean {
  const payees = columns.others(row, (heading) => /受取人|振込先/.test(heading));
  const heading = columns.headings[columns.fields.indexOf('name')] ?? '';
  return (
    !columns.has('kind') &&
    payees.length === 0 &&
    /依頼人|振込人|送金人/.test(heading) &&
    columns.text(row, 'name') !== ''
  );
}

export function sideOf(row: RawRow, columns: Columns, { yen, field }: Money, isSigned: boolean): Side | null {
  const stated = statedSide(row, columns);
  if (field === 'deposit' || field === 'withdrawal') {
    const side = field === 'deposit' ? 'in' : 'out';
    if (stated === null || stated === side || !columns.has('withdrawal')) return stated ?? side;
    if (undoingOf(row, columns, '')) return side;
    throw columns.fault(row, 'direction', '入出金の区分と、金額のある列が合いません');
  }
  if (stated) return stated;
  if (isSigned && !columns.has('direction')) return yen > 0 ? 'in' : 'out';
  const worded = wordedSide(row, columns);
  if (worded || yen < 0) return worded ?? 'out';

  // Under 区分, 1 and 2 are taken as 全銀's only where the balances would show a mistake.
  const coded = DIRECTION_CODES[Number(plainOf(columns.text(row, 'kind')))];
  if (coded) return columns.text(row, 'balance') === '' ? null : coded;
  return (field === 'signed' || listsSenders(row, columns)) && !mayBeCoded(row, columns) ? 'in' : null;
}

export function undoingOf(row: RawRow, columns: Columns, stray: string): Undoing | null {
  for (const at of columns.placesOf('cancellation')) {
    const text = plainOf(textOf(row.cells[at]));
    if (NOT_FLAGGED.test(text)) continue;
    const undoing = undoingIn(text);
    // Under any other heading, such as 明細区分, a 1 or a ○ could as well mean that all is well.
    const takesMarks = !/明細|状態|ステータス|処理|\d/.test(plainOf(columns.headings[at] ?? ''));
    if (undoing || (takesMarks && (FLAGGED.test(text) || text === '*')))
      return { of: undoing?.of ?? null, by: 'flag' };
    if (!isBankWording(text)) throw columns.fault(row, at, `「${text.slice(0, 30)}」の意味が分かりません`);
  }
  if (columns.texts(row, 'kind').map(plainOf).includes(CORRECTION_CODE))
    return { of: null, by: 'correcting' };
  const texts = [
    ...(['direction', 'kind', 'description', 'name'] as const).flatMap((field) => columns.texts(row, field)),
    stray,
    ...freeTexts(row, columns).filter(isBankWording),
  ];
  return texts.flatMap((text) => undoingIn(text) ?? [])[0] ?? null;
}

/** What a payer or a clerk may have typed, in which 取消 could be about anything. */
export const freeTexts = (row: RawRow, columns: Columns): string[] => [
  ...columns.texts(row, 'memo'),
  ...columns.others(row),
];
