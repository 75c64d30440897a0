// `is not null` lets the planner use the small partial index when it hashes the subquery instead of probing.
import { sql, type RawBuilder } from 'kysely';

/** Whether the invoice whose id is in this column was voided and reissued. */
export function isReplaced(invoiceId = 'invoices.id'): RawBuilder<boolean> {
  return sql`exists (select from invoices replacement
    where replacement.replaces_id = ${sql.ref(invoiceId)} and replacement.replaces_id is not null)`;
}

/** Whether the ledger entry whose id is in this column has a reversal. */
export function isReversed(entryId = 'ledger_entries.id'): RawBuilder<boolean> {
  return sql`exists (select from ledger_entries reversal
    where reversal.reverses_id = ${sql.ref(entryId)} and reversal.reverses_id is not null)`;
}
