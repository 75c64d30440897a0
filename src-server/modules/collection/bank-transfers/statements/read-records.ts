// A statement whose rows each begin with their kind.
import { present } from '@shared/kit/collections';
import type { IsoDate } from '@shared/japanese/calendar';
import { formatNumber, formatYen } from '@shared/japanese/format';
import { Unreadable, type RawRow } from '@server/adapters/files/format';
import { plainOf } from '../bank-words';
import { SIGNS, type Carry } from './balances';
import { Columns, isBlank, textOf, yenIn } from './columns';
import type { Figure, RecordLayout } from './layouts';
import { readEntry, type Entry } from './read-entry';
import { moneyIn } from './read-money';
import { settle, type Statement } from './settle';
import { totalsOf } from './totals';

/** One account: its transactions, and its other rows by kind. */
interface Group {
  data: RawRow[];
  rows: Record<string, RawRow | undefined>;
}

/** The kinds of row that may follow each. */
const NEXT: Record<string, string[]> = { 1: ['2', '8'], 2: ['2', '8'], 8: ['1', '9'], 9: ['1'] };

function groupsOf(rows: readonly RawRow[]): Group[] {
  const groups: Group[] = [];
  let last = '9';
  for (const row of rows) {
    const kind = plainOf(textOf(row.cells[0]));
    // A note above or below the records has no figure for a transaction.
    if (last === '9' && !/^\d$/.test(kind)) continue;
    const expected = present(NEXT[last]);
    if (!expected.includes(kind)) {
      const message = `ここには ${expected.join(' か ')} の行が来るはずです（${kind.slice(0, 30) || '空欄'}）`;
      throw new Unreadable(message, row.line, 'データ区分');
    }
    if (kind === '1') groups.push({ data: [], rows: {} });
    const group = present(groups.at(-1));
    if (kind === '2') group.data.push(row);
    else group.rows[kind] = row;
    last = kind;
  }
  if (last !== '9')
    throw new Unreadable('終わりの行（9）がなく、ファイルが途中で切れています', rows.at(-1)?.line);
  return groups;
}

function figureIn(
  { rows }: Group,
  layout: RecordLayout,
  figure: Figure,
): { value: number; line: number } | null {
  const [kind = '', at = 0] = layout.figures[figure] ?? [];
  const row = rows[kind];
  const text = textOf(row?.cells[at]);
  if (!row || isBlank(text)) return null;
  const value = yenIn(text);
  if (value === null)
    throw new Unreadable(`「${text.slice(0, 30)}」は数字として読めません`, row.line, `${at + 1}列目`);
  return { value, line: row.line };
}

function carriesOf(group: Group, layout: RecordLayout): Carry[] {
  const carries = (['opening', 'closing'] as const).flatMap((edge) => {
    const given = figureIn(group, layout, edge);
    const sign = figureIn(group, layout, `${edge}Sign`)?.value === 2 ? -1 : 1;
    return given ? { row: given, on: '', edge, balance: sign * given.value } : [];
  });
  // A bank that gives no balances may fill them with zeros.
  return carries.every(({ balance }) => balance === 0) ? [] : carries;
}

function checkTotals(group: Group, layout: RecordLayout, entries: readonly Entry[]): void {
  const sides = [
    ['in', '入金', 'deposits', 'depositSum'],
    ['out', '出金', 'withdrawals', 'withdrawalSum'],
  ] as const;
  for (const [side, label, countFigure, sumFigure] of sides) {
    const [count, total] = [figureIn(group, layout, countFigure), figureIn(group, layout, sumFigure)];
    const computed = totalsOf(entries, side);
    if (
      !total ||
      computed.some((each) => each.yen === total.value && each.count === (count?.value ?? each.count))
    )
      continue;
    const describe = (lines: number | undefined, yen: number): string =>
      `${lines === undefined ? '' : `${formatNumber(lines)}件 `}${formatYen(yen)}`;
    throw new Unreadable(
      `${label}の合計が明細と合いません（記載 ${describe(count?.value, total.value)}、計算 ${describe(computed[0].count, computed[0].yen)}）`,
      total.line,
      `${label}合計`,
    );
  }
}

/** Where only the first and last balances are given, those between tell two like transfers apart. */
function withBalances(
  { transfers, notices }: Statement,
  entries: readonly Entry[],
  carries: Carry[],
): Statement {
  const [opening, closing] = carries;
  if (!opening || !closing) return { transfers, notices };
  let balance = opening.balance;
  const after = new Map<number, string>();
  for (const { row, sense, amount } of entries)
    after.set(row.line, String((balance += SIGNS[present(sense)] * amount)));
  const isInOrder = entries.every(({ on }, at) => on >= (entries[at - 1]?.on ?? on));
  if (balance !== closing.balance || !isInOrder) return { transfers, notices };
  return {
    notices,
    transfers: transfers.map((each) => ({ ...each, balance_after: present(after.get(each.line)) })),
  };
}

export function readRecords(rows: readonly RawRow[], layout: RecordLayout, today: IsoDate): Statement[] {
  const columns = new Columns(layout.fields, [], today, layout.series);
  let untotalled: Entry[][] = [];
  return groupsOf(rows).map((group) => {
    const account = layout.account.map((at) => textOf(group.rows[1]?.cells[at]).replace(/\D/g, '')).join('-');
    const entries = group.data.flatMap((row) => {
      const on = columns.date(row);
      if (!on.ok) throw columns.fault(row, 'date', on.error);
      const money = moneyIn(row, columns);
      return money ? { ...readEntry(row, columns, on.value, money, false), account } : [];
    });
    // One row of totals may close several accounts, and then its balances are none of theirs.
    const carries = untotalled.length === 0 ? carriesOf(group, layout) : [];
    const statement = settle([...entries, ...carries], columns);
    untotalled.push(entries);
    if (group.rows[layout.figures.depositSum?.[0] ?? '8']) {
      checkTotals(group, layout, untotalled.flat());
      untotalled = [];
    }
    return columns.has('balance') ? statement : withBalances(statement, entries, carries);
  });
}
