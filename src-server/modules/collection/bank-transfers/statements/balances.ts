// Checks one account's rows against its running balance, which also settles what some rows are.
import { byText, groupBy, sum } from '@shared/kit/collections';
import type { IsoDate } from '@shared/japanese/calendar';
import { formatYen } from '@shared/japanese/format';
import type { Notice } from '@server/modules/billing/ledger/payment-file';
import type { Columns } from './columns';
import type { Entry, Sense } from './read-entry';

/** A balance that stands on a row of its own. */
export interface Carry {
  row: { line: number };
  on: IsoDate;
  balance: number;
  edge: 'opening' | 'closing' | 'either';
}
export type Point = Entry | Carry;

interface Break {
  at: Point;
  computed: number;
  /** Rows that the file leaves out could explain it. */
  isGap: boolean;
}

interface Walk {
  chosen: Map<Entry, Sense>;
  breaks: Break[];
}

export const SIGNS: Record<Sense, number> = {
  deposit: 1,
  withdrawal: -1,
  takenBack: -1,
  givenBack: 1,
  void: 0,
};
/** More rows of unknown sense than this between two balances are not worked out. */
const MOST_OPEN = 5;

export const isEntry = (point: Point): point is Entry => 'amount' in point;
const moveOf = ({ amount }: Entry, sense: Sense | null): number => (sense ? SIGNS[sense] * amount : 0);

/** Every way in which the entries can change a balance by `change`. */
function readingsOf(entries: readonly Entry[], change: number): [Entry, Sense][][] {
  const open = entries.filter(({ senses }) => senses.length > 1);
  const fixed = sum(entries, (entry) => (entry.senses.length > 1 ? 0 : moveOf(entry, entry.sense)));
  const all = open.reduce<[Entry, Sense][][]>(
    (readings, entry) =>
      readings.flatMap((reading) =>
        (open.length > MOST_OPEN ? [entry.sense ?? 'takenBack'] : entry.senses).map((sense) => [
          ...reading,
          [entry, sense] as [Entry, Sense],
        ]),
      ),
    [[]],
  );
  const fitting = all.filter((reading) => fixed + sum(reading, (each) => moveOf(...each)) === change);
  return open.length > MOST_OPEN ? fitting.map(() => []) : fitting;
}

function walk(points: readonly Point[], mayLack: (from: Point, to: Point, fell: boolean) => boolean): Walk {
  const result: Walk = { chosen: new Map(), breaks: [] };
  let last: { at: Point; balance: number } | null = null;
  let since: Entry[] = [];
  for (const at of points) {
    if (isEntry(at)) since.push(at);
    if (at.balance === null) continue;
    if (last) {
      const [reading, another] = readingsOf(since, at.balance - last.balance);
      const computed = last.balance + sum(since, (entry) => moveOf(entry, entry.sense));
      if (!reading) result.breaks.push({ at, computed, isGap: mayLack(last.at, at, at.balance < computed) });
      else if (!another) for (const [entry, sense] of reading) result.chosen.set(entry, sense);
    }
    last = { at, balance: at.balance };
    since = [];
  }
  return result;
}

/** Oldest first or newest first, which the dates cannot tell within a day. */
function ordersOf(points: readonly Point[]): Point[][] {
  const [first, last] = [points.findIndex(isEntry), points.findLastIndex(isEntry)];
  const outer = points.filter((_, at) => at < first || at > last) as Carry[];
  const [opening = [], closing = []] = ['opening', 'closing'].map((end) =>
    outer.filter(({ edge }) => edge === end),
  );
  const ends = new Set<Point>([...opening, ...closing]);
  const middle = points.filter((point) => !ends.has(point));
  const head = middle.slice(0, Math.max(0, middle.findIndex(isEntry)));
  return [middle, middle.toReversed(), [...head, ...middle.slice(head.length).reverse()]].map((order) => [
    ...opening,
    ...order.toSorted(byText(({ on }) => on)),
    ...closing,
  ]);
}

/** For rows that someone has sorted another way: whether some order leads from each balance to the next. */
function chainsInAnyOrder(points: readonly Point[]): boolean {
  const steps = points.filter(isEntry).flatMap((entry) => {
    const { balance, sense } = entry;
    return balance === null || sense === null ? [] : { from: balance - moveOf(entry, sense), to: balance };
  });
  const ends = groupBy(steps, ({ to }) => to);
  const [first = steps[0], second] = steps.filter(({ from }) => !ends.get(from)?.pop());
  if (!first || second || steps.length < points.length) return false;

  // A deposit and a like withdrawal lead to each other, and may still be cut off from the rest.
  const next = groupBy(steps, ({ from }) => from);
  const reached = new Set([first.from]);
  for (const balance of reached) for (const { to } of next.get(balance) ?? []) reached.add(to);
  return steps.every(({ from }) => reached.has(from));
}

/** Sets the sense of each entry that the balances decide, and refuses balances that nothing explains. */
export function checkBalances(points: readonly Point[], columns: Columns, omitted: Set<number>): Notice[] {
  const entries = points.filter(isEntry);
  const depositsOnly = entries.every(({ sense }) => sense !== 'withdrawal');
  if (entries.every(({ sense }) => sense === 'withdrawal')) return [];
  const turns = entries.map(({ on }, at) => on.localeCompare(entries[at - 1]?.on ?? on));
  const isShuffled = turns.includes(1) && turns.includes(-1);
  const mayLack = (from: Point, to: Point, fell: boolean): boolean =>
    (depositsOnly && (fell || isShuffled)) ||
    (!isEntry(to) && to.edge === 'opening') ||
    omitted.has(Math.max(from.row.line, to.row.line));

  const faultsOf = ({ breaks }: Walk): Break[] => breaks.filter(({ isGap }) => !isGap);
  const [best] = [...ordersOf(points), ...(isShuffled ? [points, points.toReversed()] : [])]
    .map((order) => walk(order, mayLack))
    .sort((a, b) => faultsOf(a).length - faultsOf(b).length || a.breaks.length - b.breaks.length);
  if (!best || (best.breaks.length > 0 && chainsInAnyOrder(points))) return [];

  const [fault] = faultsOf(best);
  if (fault) {
    throw columns.fault(
      fault.at.row,
      'balance',
      `残高が明細と合いません（記載 ${formatYen(fault.at.balance ?? 0)}、計算 ${formatYen(fault.computed)}）。行の抜けや書き換えのない明細を取り込んでください`,
    );
  }
  for (const [entry, sense] of best.chosen) entry.sense = sense;
  for (const { at, computed } of best.breaks) {
    if (isEntry(at) && at.balance === computed - 2 * at.amount)
      at.doubt ??= '残高が入金額の分だけ減っています';
  }
  return best.breaks.slice(0, 1).map(({ at }) => ({
    line: at.row.line,
    message: '残高がつながらない行があります。入金などに絞り込んだ明細として読みました',
  }));
}
