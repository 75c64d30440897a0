// What a saved card means for an invoice. Every expression here is for a row of `invoices`.
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { EntryKind, PaymentType } from '@shared/enums/billing';
import { ChargeReason, ChargeStatus } from '@shared/enums/card';
import type { IsoDate } from '@shared/japanese/calendar';
import { CARD_DAYS, MIN_CARD_YEN } from '@shared/rules/card-terms';
import type { InvoiceId } from '@server/db/known';
import type { Db } from '@server/db/schema';
import { isPayerHeld } from '@server/modules/people/persons/collection-holds';

const CARD = sql.lit(PaymentType.card);
const debtId = sql`(select id from ledger_entries where invoice_id = invoices.id and kind = ${sql.lit(EntryKind.invoice)})`;
const days = (count: number): RawBuilder<number> => sql.lit(count);

/** For a row of `payers` named `chosen`: joins `card`, the saved card of the living person who signs for it. */
export const JOIN_CARD = sql`left join contracts stay on stay.id = chosen.contract_id
  join people signer on signer.id = coalesce(stay.contractor_user_id, chosen.person_id) and signer.died_on is null
  join accounts holder on holder.person_id = signer.id and holder.disabled_at is null
  join saved_cards card on card.account_id = holder.id and card.status = 'active'`;

/** A column of the card whose consent covers it, or null. An earlier contractor's invoice is not covered. */
export function ofCoveringCard(column: 'id' | 'account_id'): RawBuilder<number | null> {
  return sql`case when invoices.payment_type = ${CARD} then (
    select card.${sql.ref(column)} from payers chosen ${JOIN_CARD}
    where chosen.id = invoices.payer_id and chosen.payment_type = ${CARD} and card.first_number <= invoices.number
      and not exists (select from former_contractors where contract_id = stay.id and last_entry_id >= ${debtId})) end`;
}

/** Whether it could be charged now, if its day had come. */
export const isChargeable = sql<SqlBool>`(${ofCoveringCard('id')} is not null and not ${isPayerHeld('invoices.payer_id')}
  and exists (select from open_items where entry_id = ${debtId} and remaining >= ${sql.lit(MIN_CARD_YEN)}))`;

/** The day that an announcement made today would state. None is made on the day of issue, which is left for corrections. */
export function dayToCharge(today: IsoDate): RawBuilder<IsoDate> {
  return sql`greatest(greatest(${today}::date, invoices.issued_on + 1) + ${days(CARD_DAYS.notice)},
    least(invoices.issued_on + ${days(CARD_DAYS.afterIssue)}, invoices.due_on))`;
}

/** The day on which its saved card is to be charged, announced yet or not. */
export function comingChargeOn(today: IsoDate): RawBuilder<IsoDate | null> {
  return sql`case when ${isChargeable} then (
    select case when charge.id is null then ${dayToCharge(today)}
      when charge.status = ${sql.lit(ChargeStatus.announced)} and charge.account_id = ${ofCoveringCard('account_id')}
        then greatest(charge.charge_on, ${today}::date) end
    from (select) one left join card_charges charge on charge.invoice_id = invoices.id) end`;
}

/** Why its saved card could not be charged, in words for the family. */
export const chargeFailure = sql<string | null>`case when invoices.payment_type = ${CARD} then (
  select case reason ${sql.join(
    ChargeReason.options.map(({ value, label }) => sql`when ${sql.lit(value)} then ${sql.lit(label)}`),
    sql` `,
  )} end
  from card_charges where invoice_id = invoices.id and status = ${sql.lit(ChargeStatus.failed)}) end`;

/** The charge failed, and the days for paying by its link instead have passed. */
export function hasGivenUpOnCard(today: IsoDate): RawBuilder<SqlBool> {
  return sql`exists (select from card_charges where invoice_id = invoices.id
    and status = ${sql.lit(ChargeStatus.failed)} and ended_on + ${days(CARD_DAYS.beforeSlip)} <= ${today})`;
}

/** For a row of `card_charges`. */
export const isBeingTried = sql<SqlBool>`exists (select from checkouts where id = card_charges.checkout_id and status = 'open')`;

/**
 * Moves a charge that was tried or stopped to its invoice's replacement, so that a reissue never sets the same card
 * going again. One that was only announced stays behind, and the replacement is announced anew.
 */
export async function carryChargeOver(db: Db, voidedId: InvoiceId, replacementId: number): Promise<void> {
  await sql`
    update card_charges set invoice_id = invoices.id, payer_id = invoices.payer_id, debt_id = ${debtId}, message_id = null
    from invoices
    where card_charges.invoice_id = ${voidedId} and invoices.id = ${replacementId}
      and account_id = ${ofCoveringCard('account_id')}
      and (status in (${ChargeStatus.paid}, ${ChargeStatus.failed}) or reason = ${ChargeReason.stopped} or ${isBeingTried})`.execute(
    db,
  );
}
