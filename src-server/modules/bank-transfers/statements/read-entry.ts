// One dated row of a statement: how much, which way, and from whom.
import { unique } from '@shared/collections';
import type { IsoDate } from '@shared/japanese/calendar';
import { parseText } from '@shared/japanese/text';
import type { RawRow } from '../../../adapters/files/format';
import { isBankWording, plainOf } from '../bank-words';
import { isRemittance } from '../payer-name';
import { parseBankDate, textOf, yenIn, type Columns } from './columns';
import type { StatementField } from './fields';
import { sideIn, undoingIn, withoutUndoing, type Side, type Undoing } from './words';

/** `takenBack` undoes a deposit and `givenBack` a withdrawal. A `void` row was undone in place. */
export type Sense = 'deposit' | 'withdrawal' | 'takenBack' | 'givenBack' | 'void';

export interface Entry {
  row: RawRow;
  on: IsoDate;
  valueOn: IsoDate;
  /** Above zero. */
  amount: number;
  /** The side that it is written on. */
  side: Side | null;
  undoing: Undoing | null;
  /** What the row could be. Where that is several things, the balances or the other rows choose. */
  senses: Sense[];
  sense: Sense | null;
  name: string;
  memo: string;
  account: string | null;
  reference: string | null;
  balance: number | null;
  /** Why a clerk must look at it, if it proves to be a deposit. */
  doubt: string | null;
}

const MAX_TEXT = 200;
const DIRECTION_CODES: Record<string, Side> = { 1: 'in', 2: 'out' };
/** 全銀's 取引区分 for 訂正. */
const CORRECTION_CODE = '19';
const NOT_FLAGGED = /^(?:0+|(?:取消|訂正)?(?:なし|無し?)|通常|正常|有効|完了|確定|済み?|FALSE)$/;
const FLAGGED = /^(?:0*1|[○〇●◯✓レ]|あり|有り?|無効|TRUE)$/;

interface Money {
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

/** A list of transfers received has no other way to say so than by naming who sent each. */
function listsSenders(row: RawRow, columns: Columns): boolean {
  const couldSay = (['direction', 'kind'] as const).some((field) => columns.has(field));
  const heading = columns.headings[columns.fields.indexOf('name')] ?? '';
  return !couldSay && /依頼人|振込人|送金人/.test(heading) && columns.text(row, 'name') !== '';
}

function sideOf(row: RawRow, columns: Columns, { yen, field }: Money, isSigned: boolean): Side | null {
  const stated = statedSide(row, columns);
  if (field === 'deposit' || field === 'withdrawal') {
    const side = field === 'deposit' ? 'in' : 'out';
    if (stated === null || stated === side || !columns.has('withdrawal')) return stated ?? side;
    if (undoingOf(row, columns, '')) return side;
    throw columns.fault(row, 'direction', '入出金の区分と、金額のある列が合いません');
  }
  if (stated) return stated;
  if (field === 'signed' || (isSigned && !columns.has('direction'))) return yen > 0 ? 'in' : 'out';
  return wordedSide(row, columns) ?? (yen < 0 ? 'out' : listsSenders(row, columns) ? 'in' : null);
}

function undoingOf(row: RawRow, columns: Columns, stray: string): Undoing | null {
  for (const at of columns.placesOf('cancellation')) {
    const text = plainOf(textOf(row.cells[at]));
    if (NOT_FLAGGED.test(text)) continue;
    const undoing = undoingIn(text);
    // Under any other heading, such as 明細区分, a 1 or a ○ could as well mean that all is well.
    const takesMarks = !/明細|状態|ステータス/.test(columns.headings[at] ?? '');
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
const freeTexts = (row: RawRow, columns: Columns): string[] => [
  ...columns.texts(row, 'memo'),
  ...columns.others(row),
];

function sensesOf(side: Side | null, undoing: Undoing | null, { yen, field }: Money): Sense[] {
  if (yen < 0 && side === 'in') return ['takenBack'];
  if (undoing) return ['takenBack', 'givenBack', 'void'];
  if (side === null) return ['deposit', 'withdrawal'];
  if (side === 'in') return ['deposit'];
  // Some banks sign every withdrawal, and others only one that they cancel.
  return yen < 0 && field !== 'signed' ? ['withdrawal', 'givenBack'] : ['withdrawal'];
}

function nameOf(row: RawRow, columns: Columns, stray: string): string {
  const groups = [columns.texts(row, 'name'), [stray], columns.texts(row, 'description')];
  const names = groups.map((texts) =>
    unique(texts.map(withoutUndoing).filter((text) => !isBankWording(text))),
  );
  return names.find(({ length }) => length > 0)?.join(' ') ?? groups.flat().find(Boolean) ?? '';
}

/** `isSigned` says that other rows have a minus in the same column. */
export function readEntry(
  row: RawRow,
  columns: Columns,
  on: IsoDate,
  money: Money,
  isSigned: boolean,
): Entry {
  function checked(field: StatementField, text: string): string {
    const parsed = parseText(text);
    if (parsed.ok && text.length <= MAX_TEXT) return text;
    throw columns.fault(row, field, parsed.ok ? `${MAX_TEXT}文字を超えています` : parsed.error);
  }

  const side = sideOf(row, columns, money, isSigned);
  const undoing = undoingOf(row, columns, money.stray);
  // A minus in a column for both sides is the way that money really went.
  if (undoing && money.yen < 0 && money.field !== 'withdrawal') undoing.by = 'correcting';
  const senses = sensesOf(side, undoing, money);
  const name = nameOf(row, columns, money.stray);
  const valueOn = parseBankDate(columns.text(row, 'value_date'), columns.today);
  const number = plainOf(columns.text(row, 'reference')).replace(/^0+|\s/g, '');

  const kinds = columns.texts(row, 'kind');
  const doubted = [
    ...(undoing ? [] : freeTexts(row, columns).filter(undoingIn)),
    ...kinds.filter((kind) => side === 'in' && !undoing && sideIn(kind) === 'out'),
  ];
  // Whoever matches the line needs these words as well.
  const remarks = [...kinds, ...columns.texts(row, 'description')].filter(
    (text) => text !== name && isRemittance(text),
  );
  const codes = columns.texts(row, 'memo').filter((text) => !/^0+$/.test(text));
  return {
    row,
    on,
    valueOn: valueOn.ok ? valueOn.value : on,
    amount: Math.abs(money.yen),
    side,
    undoing,
    senses,
    sense: senses.length === 1 || (side === 'out' && !undoing) ? (senses[0] ?? null) : null,
    name: checked(columns.has('name') ? 'name' : 'description', name),
    memo: checked('memo', unique([...codes, ...remarks, ...doubted]).join(' ')),
    account: checked('account', columns.texts(row, 'account').join('-')) || null,
    reference:
      number === '' ? null : checked('reference', [columns.series, number].filter(Boolean).join(':')),
    balance: columns.yen(row, 'balance'),
    doubt: doubted[0] === undefined ? null : `「${doubted[0]}」と書かれています`,
  };
}
