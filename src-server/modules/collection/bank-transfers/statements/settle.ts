// Decides what each row is that neither its words nor the balances have, and keeps the money in.
import { groupBy } from '@shared/kit/collections';
import type { Transfer } from '@server/adapters/zengin/transfer-file';
import type { Notice } from '@server/modules/billing/ledger/payment-file';
import { checkBalances, isEntry, type Point } from './balances';
import { textOf, type Columns } from './columns';
import type { Entry, Sense } from './read-entry';

export interface Statement {
  /** Deposits, and cancellations of deposits. */
  transfers: Transfer[];
  notices: Notice[];
}

/** The rows that one could be undoing. */
function originalsOf(entry: Entry, alike: readonly Entry[], sense: Sense): Entry[] {
  const who = entry.sender;
  return alike.filter(
    (other) =>
      !other.undoing && other.sense === sense && other.on <= entry.on && (who === '' || other.sender === who),
  );
}

/** Banks write a cancellation on either side, so the custom of its word gives way to the rows around it. */
function undoneBy(entry: Entry, alike: readonly Entry[]): Sense | null {
  const { side, undoing } = entry;
  if (!undoing) return null;
  if (undoing.of && undoing.by !== 'flag' && undoing.of !== side)
    return undoing.of === 'in' ? 'takenBack' : 'givenBack';
  const deposited = originalsOf(entry, alike, 'deposit').length > 0;
  const withdrawn = originalsOf(entry, alike, 'withdrawal').length > 0;
  const named = entry.sender !== '';

  if (withdrawn && !deposited) return 'givenBack';
  if (deposited && !withdrawn && named) return 'takenBack';
  if (undoing.by === 'correcting') return side === 'in' ? 'givenBack' : 'takenBack';
  if (undoing.by === 'flag' || undoing.of) return (undoing.of ?? side) === 'out' ? 'givenBack' : 'takenBack';
  return deposited && withdrawn ? null : 'takenBack';
}

function transfersOf(entry: Entry, alike: readonly Entry[]): Transfer[] {
  const { row, on, amount, sense, side, undoing, balance } = entry;
  const deposit: Transfer = {
    line: row.line,
    booked_on: on,
    value_on: entry.valueOn,
    amount,
    payer_name: entry.name,
    memo: entry.memo,
    is_cancellation: false,
    account: entry.account,
    reference: entry.reference,
    balance_after: balance === null ? null : String(balance),
    cells: row.cells.map((cell) => textOf(cell)),
    doubt: entry.doubt,
  };
  if (sense === 'deposit') return [deposit];
  if (sense === 'takenBack') {
    // The file's own rows say which day's deposit it takes back, where it does not.
    const days = originalsOf(entry, alike, 'deposit').map((original) => original.on);
    const value_on = entry.valueOn === on && entry.sender !== '' ? days.sort().at(-1) : undefined;
    return [{ ...deposit, is_cancellation: true, value_on: value_on ?? entry.valueOn }];
  }
  if (side === 'out') return [];
  if (sense === 'void')
    return [
      { ...deposit, balance_after: null },
      { ...deposit, is_cancellation: true },
    ];
  // Money came in, and no withdrawal accounts for it. It may be a deposit that was booked again.
  if (undoing?.of === 'out' || originalsOf(entry, alike, 'withdrawal').length > 0) return [];
  return [{ ...deposit, memo: `${entry.memo} 取消・訂正`.trim(), doubt: '取消・訂正の行です' }];
}

/** One account's rows, in the file's order. `omitted` has each line that follows one which was not read. */
export function settle(points: readonly Point[], columns: Columns, omitted = new Set<number>()): Statement {
  const notices = checkBalances(points, columns, omitted);
  const entries = points.filter(isEntry);
  const byAmount = groupBy(entries, ({ amount }) => amount);
  const alike = ({ amount }: Entry): Entry[] => byAmount.get(amount) ?? [];

  for (const entry of entries) {
    entry.sense ??= undoneBy(entry, alike(entry));
    if (entry.sense) continue;
    const column =
      (['direction', 'kind', 'amount'] as const).find((field) => columns.has(field)) ?? 'deposit';
    const text = columns.text(entry.row, column).slice(0, 30);
    throw columns.fault(
      entry.row,
      column,
      entry.undoing
        ? '入金の取消か出金の取消か分かりません。残高のある明細を取り込んでください'
        : `${text ? `「${text}」` : '空欄のため、この行'}が入金か出金か分かりません。入金だけの明細なら、金額の列を「入金額」として取り込んでください`,
    );
  }
  return { transfers: entries.flatMap((entry) => transfersOf(entry, alike(entry))), notices };
}
