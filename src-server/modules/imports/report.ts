import type { Finding, ImportKind, ImportReport, PaymentFileTally, Tally } from '@shared/api/imports';
import { groupBy } from '@shared/collections';
import { formatNumber } from '@shared/japanese/format';

const ERRORS_LISTED = 10_000;
const NOTICES_PER_COLUMN = 20;

export type Outcome = 'added' | 'changed' | 'unchanged';

/** Where some values were read. */
export interface Located {
  /** The file or sheet, which counts its own rows. */
  tally: Tally;
  line: number;
  /** The heading that each value stood under. */
  headings: Readonly<Record<string, string>>;
}

export function findingAt(row: Located, key: string, message: string): Finding {
  return { file: row.tally.file, row: row.line, column: row.headings[key] ?? null, message };
}

/** How a message at one row points to another. */
export function pointTo(other: Located, from: Located): string {
  return `${other.tally === from.tally ? '' : `${other.tally.file} の`}${other.line}行目`;
}

/** All that an import has to say. */
export class Report {
  private readonly tallies: Tally[] = [];
  private readonly paymentFiles: PaymentFileTally[] = [];
  private readonly errors: Finding[] = [];
  private errorCount = 0;
  private readonly notices = new Map<string, { listed: [Finding, ...Finding[]]; more: number }>();

  openTally(file: string, kind: ImportKind): Tally {
    const tally = { file, kind, added: 0, changed: 0, unchanged: 0 };
    this.tallies.push(tally);
    return tally;
  }

  addPaymentFile(tally: PaymentFileTally): void {
    this.paymentFiles.push(tally);
  }

  get hasErrors(): boolean {
    return this.errorCount > 0;
  }

  count({ tally }: Located, outcome: Outcome): void {
    tally[outcome] += 1;
  }

  error<R extends Located>(row: R, key: keyof R & string, message: string): void {
    this.addError(findingAt(row, key, message));
  }

  notice<R extends Located>(row: R, key: keyof R & string, message: string): void {
    this.addNotice(findingAt(row, key, message));
  }

  addError(finding: Finding): void {
    if (++this.errorCount <= ERRORS_LISTED) this.errors.push(finding);
  }

  /** Excel drops the zeros of a whole column, and that must not bury the other notices. */
  addNotice(finding: Finding): void {
    const key = `${finding.file}\n${finding.column ?? ''}`;
    const group = this.notices.get(key);
    if (!group) this.notices.set(key, { listed: [finding], more: 0 });
    else if (group.listed.length < NOTICES_PER_COLUMN) group.listed.push(finding);
    else group.more += 1;
  }

  summary(): ImportReport {
    const notices = [...this.notices.values()].flatMap(({ listed, more }) =>
      more === 0
        ? listed
        : [
            ...listed,
            {
              ...listed[0],
              row: null,
              message: `${listed[0].column === null ? '' : 'この列には、'}ほかに${formatNumber(more)}件の注意があります`,
            },
          ],
    );
    const errors = [...groupBy(this.errors, ({ file }) => file).values()].flatMap((ofFile) =>
      ofFile.sort((a, b) => (a.row ?? 0) - (b.row ?? 0)),
    );
    return {
      applied: false,
      files: this.tallies,
      payment_files: this.paymentFiles,
      notices,
      errors,
      error_count: this.errorCount,
    };
  }
}
