// The one answer to how a debt will be collected and whether it is overdue. The bank request, the paper, the notices,
// the family's page and ageing all ask here.
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { EntryKind, PaymentType } from '@shared/enums/billing';
import { MandateStatus } from '@shared/enums/contracts';
import { DebitRequestStatus, DebitStatus, LeftOut } from '@shared/enums/debits';
import type { IsoDate } from '@shared/japanese/calendar';
import { isAnyOf } from '@server/db/bulk';
import type { Db } from '@server/db/schema';
import { isPayerHeld } from '@server/modules/people/persons/collection-holds';
import { isDebitOut, lastDebitFailure } from './debit-state';
import { debtKeyOf } from './debt-key';
import { hasGivenUpOnCard } from './card-state';

const NOT_WHILE_DEBITED = '9999-12-31';

/**
 * The day after which an entry is overdue, as `open_items.owed_from` keeps it. Nobody is late while the bank has
 * been asked. A refund that a reversed payment has left uncovered has no due date, and is owed from its own.
 */
export function owedFrom(
  entry: { due_on?: IsoDate | null; entry_on: IsoDate },
  debitIsOut: boolean,
): IsoDate {
  return debitIsOut ? NOT_WHILE_DEBITED : (entry.due_on ?? entry.entry_on);
}

export async function withDebitOut(db: Db, debtIds: readonly number[]): Promise<Set<number>> {
  if (debtIds.length === 0) return new Set();
  const items = await db
    .selectFrom('debit_items')
    .select('debt_id')
    .where('status', '=', sql.lit(DebitStatus.out))
    .where(isAnyOf('debt_id', debtIds))
    .execute();
  return new Set(items.map(({ debt_id }) => debt_id));
}

/** For a row of `open_items`. */
export function isOverdue(today: IsoDate): RawBuilder<SqlBool> {
  return sql`(remaining > 0 and owed_from < ${today})`;
}

/** For a row of `invoices`: a fact about its entry in the ledger, which is named `debt`. */
export function ofDebt<T>(fact: RawBuilder<T>): RawBuilder<T> {
  return sql`(select ${fact} from ledger_entries debt
    where debt.invoice_id = invoices.id and debt.kind = ${sql.lit(EntryKind.invoice)})`;
}

const DEBIT = sql.lit(PaymentType.debit);
const CARD = sql.lit(PaymentType.card);

function ofPayer<T>(fact: RawBuilder<T>): RawBuilder<T> {
  return sql`(select ${fact} from payers chosen left join mandates mandate on mandate.payer_id = chosen.id
    where chosen.id = invoices.payer_id)`;
}

/** For a row of `invoices`: why the bank may not be asked for it, or null. The last two can be overruled. */
export const debitObstacle = ofPayer(sql<LeftOut | null>`case
  when ${ofDebt(isDebitOut('debt.id'))} then ${sql.lit(LeftOut.alreadyOut)}
  when chosen.payment_type is distinct from ${DEBIT} then ${sql.lit(LeftOut.otherMethod)}
  when invoices.payment_type <> ${DEBIT} then ${sql.lit(LeftOut.billedOtherwise)}
  when ${isPayerHeld('chosen.id')} then ${sql.lit(LeftOut.onHold)}
  when mandate.status is null then ${sql.lit(LeftOut.noMandate)}
  when mandate.status = ${sql.lit(MandateStatus.requested)} then ${sql.lit(LeftOut.mandateRequested)}
  when mandate.status = ${sql.lit(MandateStatus.stopped)} then ${sql.lit(LeftOut.mandateStopped)}
  when exists (select from instalment_plans plan where plan.payer_id = chosen.id and withdrawn_on is null
    and ${debtKeyOf()} = any(debt_keys)) then ${sql.lit(LeftOut.onPlan)}
  when ${ofDebt(lastDebitFailure('debt.id'))} is not null then ${sql.lit(LeftOut.failed)}
  when exists (select from print_items where invoice_id = invoices.id and not skipped and had_slip)
    then ${sql.lit(LeftOut.slipSent)} end`);

/** The month's request went without it, or none went before it fell due. */
function missedItsDebit(today: IsoDate): RawBuilder<SqlBool> {
  return sql`exists (select from open_items where entry_id = ${ofDebt(sql`debt.id`)} and remaining > 0)
    and (invoices.due_on < ${today} or exists (select from debit_requests request
      where request.company_id = invoices.company_id and request.month = invoices.month
        and request.status <> ${sql.lit(DebitRequestStatus.withdrawn)}))`;
}

/** For a row of `invoices`. A debit that will not happen gives way to the family's new method, or else to a slip, as a failed card does. */
export function collectedBy(today: IsoDate): RawBuilder<PaymentType> {
  return sql`case
    when invoices.payment_type <> ${DEBIT} then
      case when ${ofDebt(isDebitOut('debt.id'))} then ${DEBIT}
        when invoices.payment_type = ${CARD} and ${hasGivenUpOnCard(today)} then ${sql.lit(PaymentType.store)}
        else invoices.payment_type end
    when coalesce(${debitObstacle} = ${sql.lit(LeftOut.alreadyOut)}, not (${missedItsDebit(today)})) then ${DEBIT}
    else coalesce(
      ${ofPayer(sql`nullif(chosen.payment_type, ${DEBIT})`)},
      ${sql.lit(PaymentType.store)}) end`;
}

/** For a row of `invoices` that a close has just issued. Unless this holds, it goes by its own method with no day set, and this is far cheaper to ask. */
export const mayGoOtherwise = sql<SqlBool>`case invoices.payment_type
  when ${CARD} then invoices.company_id in (select company_id from saved_cards where status = 'active')
  when ${DEBIT} then invoices.payer_id in (select payer_id from held_payers)
    or (invoices.company_id, invoices.month) in (select company_id, month from debit_requests)
    or not exists (select from mandates join payers chosen on chosen.id = mandates.payer_id
      where mandates.payer_id = invoices.payer_id and status = ${sql.lit(MandateStatus.active)} and chosen.payment_type = ${DEBIT})
  else false end`;
