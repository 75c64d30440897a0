// Every expression here is for a row of `invoices`.
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { EntryKind, PaymentType } from '@shared/enums/billing';
import { MailState } from '@shared/enums/mailing';
import type { IsoDate } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import { lastDebitFailure } from '@server/modules/billing/ledger/debit-state';
import { cameBackFrom } from '@server/modules/billing/ledger/returned-mail';
import { collectedBy, ofDebt } from '@server/modules/billing/ledger/standing';
import { isReplaced } from '@server/modules/billing/ledger/undone';
import { isPayerHeld } from '@server/modules/people/persons/collection-holds';
import { appliesDeposit } from '@server/modules/billing/ledger/applied-deposits';
import { canNotify } from './paperless';

const isHeld = isPayerHeld('invoices.payer_id');

const isOwed = ofDebt(sql`exists (select from open_items where entry_id = debt.id and remaining > 0)`);

/** A paper that promised a debit or asked for a card does not count once that is given up. After a failed debit or the due date, reminders take over. */
function isFiled(today: IsoDate): RawBuilder<unknown> {
  const isBroken = sql`invoices.due_on >= ${today} and ${isOwed} and ${ofDebt(lastDebitFailure('debt.id'))} is null
    and ${collectedBy(today)} not in (${sql.lit(PaymentType.debit)}, invoices.payment_type)`;
  return sql`exists (select from print_items item where item.invoice_id = invoices.id and not item.skipped
    and not item.outdated and not case when item.promised_debit then ${isBroken} else false end)`;
}

const needsSlip = (today: IsoDate): RawBuilder<unknown> =>
  sql`case when invoices.payment_type in (${sql.lit(PaymentType.store)}, ${sql.lit(PaymentType.debit)}, ${sql.lit(PaymentType.card)})
    then ${isOwed} and ${collectedBy(today)} = ${sql.lit(PaymentType.store)} else false end`;

/**
 * A settlement that is paid up, and that its payer has seen: they paid it themselves, or were given its receipt.
 * One that only a deposit, credit or a debit covered is posted like any invoice.
 */
export const isHandedOver = sql<SqlBool>`case when invoices.settles_id is null then false else
  invoices.replaces_id is null and not ${isReplaced()} and not ${isOwed} and (
    exists (select from receipts where receipts.invoice_id = invoices.id)
    or ${ofDebt(sql`exists (
      select from allocations join ledger_entries paid on paid.id = credit_id
      where debit_id = debt.id and paid.id > debt.id and paid.kind = ${sql.lit(EntryKind.payment)}
        and paid.method <> ${sql.lit(PaymentType.debit)} and not ${appliesDeposit('paid.id')})`)}) end`;

/** Why it may not be posted now, or null. */
export const stopReason = sql<MailState | null>`case
  when ${isReplaced()} then ${sql.lit(MailState.voided)}
  when ${isHeld} then ${sql.lit(MailState.onHold)}
  when invoices.recipient_address is null then ${sql.lit(MailState.noAddress)}
  when ${cameBackFrom('invoices')} then ${sql.lit(MailState.returned)} end`;

/** One of these is true of every invoice that is neither to be printed nor filed. They are far cheaper to ask than its state. */
export const LEFT_OUT_SIGNS: readonly RawBuilder<SqlBool>[] = [
  sql`invoices.recipient_address is null`,
  sql`invoices.settles_id is not null`,
  sql`invoices.id in (select replaces_id from invoices where replaces_id is not null)`,
  sql`invoices.id in (select invoice_id from invoice_notices)`,
  sql`invoices.payer_id in (select distinct payer_id from held_payers)`,
  sql`invoices.payer_id in (select id from payers where paperless)`,
  sql`invoices.recipient_name in (select recipient_name from returned_mail)`,
];

export function mailState(ctx: Context): RawBuilder<MailState> {
  const { today } = ctx;
  const paper = sql`coalesce(${stopReason}, ${sql.lit(MailState.toPrint)})`;
  const notice = sql`(
    select message.status <> 'failed' from invoice_notices notice join outbox message on message.id = notice.message_id
    where notice.invoice_id = invoices.id and message.status <> 'cancelled')`;
  // `notice` is null before any message, and false after one that could not be delivered.
  return sql`case
    when ${isFiled(today)} then ${sql.lit(MailState.filed)}
    when ${isHandedOver} and ${notice} is not true then ${sql.lit(MailState.handedOver)}
    when not coalesce(${notice}, ${canNotify(ctx)}) then ${paper}
    when ${isReplaced()} or ${needsSlip(today)} then ${paper}
    when ${notice} then ${sql.lit(MailState.notified)}
    when ${isHeld} then ${sql.lit(MailState.onHold)}
    else ${sql.lit(MailState.toNotify)} end`;
}
