import { sum } from '@shared/kit/collections';
import { formatYen } from '@shared/japanese/format';
import type { RawRow } from '@server/adapters/files/format';
import { textsOf, yenIn, type Columns } from './columns';
import { MONEY } from './fields';
import type { Entry, Sense } from './read-entry';
import { isTotalLabel, sideIn, type Side } from './words';

export interface Total {
  count: number;
  yen: number;
}

/** What a bank may give as one side's total: they differ on where a cancellation counts. The plainest is first. */
export function totalsOf(entries: readonly Entry[], side: Side): [Total, ...Total[]] {
  const totalOf = (counts: (entry: Entry) => boolean): Total => {
    const some = entries.filter(counts);
    return { count: some.length, yen: sum(some, ({ amount }) => amount) };
  };
  const senses: Sense[] =
    side === 'in' ? ['deposit', 'takenBack', 'givenBack'] : ['withdrawal', 'givenBack', 'takenBack'];
  const [plain, undone, returned] = senses.map((wanted) => totalOf(({ sense }) => sense === wanted)) as [
    Total,
    Total,
    Total,
  ];
  return [
    totalOf((entry) => (entry.side ? entry.side === side : entry.sense === senses[0])),
    plain,
    { count: plain.count - undone.count, yen: plain.yen - undone.yen },
    { count: plain.count + undone.count, yen: plain.yen - undone.yen },
    { count: plain.count + returned.count, yen: plain.yen + returned.yen },
  ];
}

/** A total covers the rows since the last one, a day, a month, an account, a page or the whole file. */
export function checkTotalRows(
  totals: readonly RawRow[],
  columns: Columns,
  own: readonly Entry[],
  all: readonly Entry[],
): void {
  let since: Entry[] = [];
  let passed = 0;
  for (const row of totals) {
    const from = passed;
    while ((own[passed]?.row.line ?? Infinity) < row.line) passed++;
    if (passed > from) since = own.slice(from, passed);

    const texts = textsOf(row);
    const label = texts.find(isTotalLabel) ?? '';
    const numbers = texts.flatMap((text) => yenIn(text) ?? []);
    const field = MONEY.find((each) => yenIn(columns.text(row, each)) !== null);
    const alone = sideIn(label) === 'in' && numbers.length === 1 ? numbers[0] : null;
    const given = field ? yenIn(columns.text(row, field)) : alone;
    if (given === null || given === undefined || label.endsWith('件数') || sideIn(label) === 'out') continue;

    const last = since.at(-1);
    const nearest = last ? since : own;
    const fits = (span: readonly Entry[]): boolean => {
      const [ins, outs] = [totalsOf(span, 'in'), totalsOf(span, 'out')];
      // One column may hold both sides, which a sum then nets or adds.
      const mixed = [ins[0].yen - outs[0].yen, ins[0].yen + outs[0].yen, outs[0].yen, -outs[0].yen];
      if (field !== 'deposit' && mixed.includes(given)) return true;
      return ins.some(({ yen }) => yen === given || (yen !== 0 && numbers.includes(yen)));
    };
    if (fits(nearest)) continue;

    const above = own.slice(0, passed);
    const spans = [
      above.filter(({ on }) => on === last?.on),
      above.filter(({ on }) => on.slice(0, 7) === last?.on.slice(0, 7)),
      above.filter(({ account }) => account === last?.account),
      all.filter((entry) => entry.row.line < row.line),
      own,
      all,
    ];
    if (spans.some((span) => span.length > 0 && fits(span))) continue;
    const computed = formatYen(totalsOf(nearest, 'in')[0].yen);
    const message = `入金の合計が明細と合いません（記載 ${formatYen(given)}、計算 ${computed}）`;
    throw columns.fault(row, field ?? 'deposit', label ? message : `日付のない行です。${message}`);
  }
}
