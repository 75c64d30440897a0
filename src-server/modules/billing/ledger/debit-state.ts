// What direct debit means for a debt. `debtId` is a column that holds the id of its ledger entry.
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { EntryKind } from '@shared/enums/billing';
import { DebitFailure, DebitStatus } from '@shared/enums/debits';
import type { IsoDate } from '@shared/japanese/calendar';
import type { Db } from '@server/db/schema';

/** The bank has been asked for it and has not answered, so nothing else may ask for it. */
export function isDebitOut(debtId = 'open_items.entry_id'): RawBuilder<SqlBool> {
  return sql`exists (
    select from debit_items asked
    where asked.debt_id = ${sql.ref(debtId)} and asked.status = ${sql.lit(DebitStatus.out)})`;
}

/** The day of the debit that is out, if one is. */
export function comingDebitOn(debtId = 'open_items.entry_id'): RawBuilder<IsoDate | null> {
  return sql`(
    select min(debit_on) from debit_items asked join debit_requests on debit_requests.id = asked.request_id
    where asked.debt_id = ${sql.ref(debtId)} and asked.status = ${sql.lit(DebitStatus.out)})`;
}

/** For a row of `debit_items`: why it failed, in the bank's words, or null if it did not. */
export const failureReason = sql<
  string | null
>`case when debit_items.status = ${sql.lit(DebitStatus.failed)} then
  case debit_items.result_code
    ${sql.join(
      DebitFailure.options.map(({ value, label }) => sql`when ${sql.lit(value)} then ${sql.lit(label)}`),
      sql` `,
    )}
    else 'その他（コード ' || debit_items.result_code || '）' end end`;

/** Why its last debit failed, such as 資金不足. Null if it had none, or the last is out or was collected. */
export function lastDebitFailure(debtId = 'open_items.entry_id'): RawBuilder<string | null> {
  return sql`(
    select ${failureReason} from debit_items
    where debit_items.debt_id = ${sql.ref(debtId)} and debit_items.status <> ${sql.lit(DebitStatus.withdrawn)}
    order by debit_items.id desc limit 1)`;
}

/**
 * Moves a void invoice's debits to its replacement, which is then not asked for again and gets the money.
 * Another payer takes over only those still unanswered.
 */
export async function carryDebitsOver(db: Db, voidedDebtId: number, replacementId: number): Promise<void> {
  await sql`
    update debit_items set debt_id = debt.id, payer_id = debt.payer_id
    from ledger_entries debt
    where debit_items.debt_id = ${voidedDebtId}
      and debt.invoice_id = ${replacementId} and debt.kind = ${sql.lit(EntryKind.invoice)}
      and (debt.payer_id = debit_items.payer_id or result_code is null)`.execute(db);
}
