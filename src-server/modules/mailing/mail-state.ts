// Every expression here is for a row of `invoices`.
import { sql, type RawBuilder } from 'kysely';
import { EntryKind, PaymentType } from '@shared/enums/billing';
import { MandateStatus } from '@shared/enums/contracts';
import { MailState } from '@shared/enums/mailing';
import type { Context } from '../../core/context';
import { canSms } from '../outbox/queue-sms';
import { isOnHold } from '../people/collection-holds';
import { isDebitOut, lastDebitFailure } from '../receivables/debit-state';
import { cameBackFrom } from '../receivables/returned-mail';
import { isReplaced } from '../receivables/undone';

const isHeld = sql`exists (
  select from payers held where held.id = invoices.payer_id and ${isOnHold('held.contract_id')})`;

const isFiled = sql`exists (select from print_items item where item.invoice_id = invoices.id and not item.skipped)`;

/** Something is still owed, and only a slip can pay it. It follows `loadInvoiceDocuments`, which draws the slip. */
const needsSlip = sql`case when invoices.payment_type in (${sql.lit(PaymentType.store)}, ${sql.lit(PaymentType.debit)})
  then exists (
    select from ledger_entries debt join open_items owed on owed.entry_id = debt.id
    where debt.invoice_id = invoices.id and debt.kind = ${sql.lit(EntryKind.invoice)} and owed.remaining > 0
      and not ${isDebitOut('debt.id')}
      and (invoices.payment_type = ${sql.lit(PaymentType.store)} or ${lastDebitFailure('debt.id')} is not null
        or not exists (
          select from payers debited join mandates using (contract_id)
          where debited.id = invoices.payer_id and mandates.status = ${sql.lit(MandateStatus.active)})))
  else false end`;

/** The number to notify, if the family chose no paper and can sign in. */
export const paperlessMobile = sql<string | null>`(
  select reader.login from payers chose
  join contracts choice on choice.id = chose.contract_id and choice.paperless
  join accounts reader on reader.person_id = choice.contractor_user_id and reader.disabled_at is null
  where chose.id = invoices.payer_id)`;

/** Why it may not be posted now, or null. */
export const stopReason = sql<MailState | null>`case
  when ${isReplaced()} then ${sql.lit(MailState.voided)}
  when ${isHeld} then ${sql.lit(MailState.onHold)}
  when invoices.recipient_address is null then ${sql.lit(MailState.noAddress)}
  when ${cameBackFrom('invoices')} then ${sql.lit(MailState.returned)} end`;

export function mailState({ app: { settings } }: Context): RawBuilder<MailState> {
  const paper = sql`coalesce(${stopReason}, ${sql.lit(MailState.toPrint)})`;
  const notice = sql`(
    select message.status <> 'failed' from invoice_notices notice join outbox message on message.id = notice.message_id
    where notice.invoice_id = invoices.id and message.status <> 'cancelled')`;
  const canNotify = sql.lit(canSms(settings) && settings.publicUrl !== null);
  // `notice` is null before any SMS, and false after one that could not be delivered.
  return sql`case
    when ${isFiled} then ${sql.lit(MailState.filed)}
    when not coalesce(${notice}, ${canNotify} and ${paperlessMobile} is not null) then ${paper}
    when ${isReplaced()} or ${needsSlip} then ${paper}
    when ${notice} then ${sql.lit(MailState.notified)}
    when ${isHeld} then ${sql.lit(MailState.onHold)}
    else ${sql.lit(MailState.toNotify)} end`;
}
