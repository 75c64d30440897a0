import { sum } from '@shared/collections';
import type { Entry, Sense } from './read-entry';
import type { Side } from './words';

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
