// Where a payer may be mailed. Each argument is a column.
import { sql, type RawBuilder } from 'kysely';
import { BillRecipient } from '@shared/enums/contracts';
import { BillType } from '@shared/enums/office';
import type { PersonId } from '@server/db/known';

export interface MailOwner {
  /** Whose address serves the payer. Null where the payer has one of its own. */
  person_id: PersonId | null;
  /** A facility that is billed through a dealer, who has no login to read the invoice with. */
  through_dealer: boolean;
}

/**
 * One row. The contractor reads a bill that is addressed to them or to the user, and a named payer's person reads
 * its bills. A contract's other recipient, an office and a facility have no record but the payer's.
 */
export function mailOwner(payerId: string): RawBuilder<MailOwner> {
  return sql`(
    select case when mailed.contract_id is null then mailed.person_id
      when mailed.bill_recipient <> ${sql.lit(BillRecipient.other)}
        then (select contractor_user_id from contracts where id = mailed.contract_id) end person_id,
      mailed.contract_id is null and exists (select from customers
        where id = mailed.customer_id and bill_type = ${sql.lit(BillType.relation)}) through_dealer
    from payers mailed where mailed.id = ${sql.ref(payerId)} offset 0)`;
}

const inUse = sql`mailbox.proved and mailbox.refused_at is null and (select sends_mail from served_site)`;

/** For what is said to a person and not about a bill. Nothing is sent to someone who has died. */
export function personAddress(personId: string): RawBuilder<string | null> {
  return sql`(
    select mailbox.address from mail_addresses mailbox
    where mailbox.person_id = ${sql.ref(personId)} and ${inUse}
      and (select died_on is null from people where id = mailbox.person_id))`;
}

/**
 * The one answer to where a payer may be mailed: a proved address that has not been refused. Null if there is none, or
 * no mail server. Whether a death holds the payer is for the caller to ask.
 */
export function provedAddress(payerId: string): RawBuilder<string | null> {
  return sql`(
    select case when mail_owner.person_id is not null then ${personAddress('mail_owner.person_id')}
      when not mail_owner.through_dealer then (
        select mailbox.address from mail_addresses mailbox where mailbox.payer_id = mail_owner.id and ${inUse}) end
    from (select ${sql.ref(payerId)} id, * from ${mailOwner(payerId)} found) mail_owner)`;
}
