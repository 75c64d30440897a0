import { formatYen } from '@shared/japanese/format';

const PROBLEMS_KEPT = 1_000;

/** What a verification has looked at, and what it found wrong. */
export class Findings {
  readonly problems: string[] = [];
  readonly checked = { invoices: 0, ledger_entries: 0, contracts: 0 };
  problem_count = 0;

  add(subject: string, faults: Iterable<string>): void {
    for (const fault of faults) {
      this.problem_count += 1;
      if (this.problems.length < PROBLEMS_KEPT) this.problems.push(`${subject}: ${fault}`);
    }
  }
}

/** One fault if a stored amount is not the computed one, and none if it is. */
export function differing(what: string, stored: number, computed: number): string[] {
  return stored === computed
    ? []
    : [`${what}が合いません（記録 ${formatYen(stored)}、計算 ${formatYen(computed)}）`];
}
