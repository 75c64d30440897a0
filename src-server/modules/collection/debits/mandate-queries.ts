// Conditions on a row of `mandates`.
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { PaymentType } from '@shared/enums/billing';
import { ProcessStatus } from '@shared/enums/contracts';
import { MandateStep } from '@shared/enums/debits';
import type { IsoDate } from '@shared/japanese/calendar';
import { cameBackFrom } from '@server/modules/billing/ledger/returned-mail';
import { isPayerHeld } from '@server/modules/people/persons/collection-holds';
import { isSameMandate } from '@server/modules/stays/stay/mandate-store';
import { payerContact } from '@server/core/payer-contact';

/** How many days each step may take before a clerk is told. */
const PATIENCE: Record<MandateStep, number> = { to_send: 7, rejected: 7, sent: 21, returned: 7, at_bank: 60 };

/** Null for one that was already 依頼中 when dates began to be kept. */
export const stepSince = sql<IsoDate | null>`coalesce(submitted_on, returned_on, sent_on, greatest(rejected_on, entered_on))`;

/** A payer pays by debit for a stay that goes on, and whose application is in one of these states. */
export function paysByDebit(
  payerId: string,
  today: IsoDate,
  states: readonly ProcessStatus[],
): RawBuilder<SqlBool> {
  const live = sql`process_status = any(${states}) and coalesce(stay.end_on >= ${today}, true)`;
  return sql`(not ${isPayerHeld(payerId)} and exists (
    select from payers paying
    where paying.id = ${sql.ref(payerId)} and payment_type = ${PaymentType.debit} and not retired and (
      exists (select from contracts stay where stay.id = paying.contract_id and main_payer_id is null and ${live})
      or exists (select from contracts stay where main_payer_id = paying.id and ${live})
      or exists (select from shares join contracts stay on stay.id = shares.contract_id
        where shares.payer_id = paying.id and coalesce(shares.end_on >= ${today}, true) and ${live}))))`;
}

/** Someone needs its form to go through. Of several copies, only the first does. */
function isUnderWay(today: IsoDate): RawBuilder<SqlBool> {
  const needed = (table: string): RawBuilder<SqlBool> =>
    sql`${sql.ref(`${table}.step`)} is not null and ${paysByDebit(`${table}.payer_id`, today, [ProcessStatus.accepted])}`;
  return sql`${needed('mandates')} and not exists (select from mandates copy
    where ${isSameMandate('copy', 'mandates')} and copy.payer_id < mandates.payer_id and ${needed('copy')})`;
}

export interface FormAddressee {
  recipient_name: string;
  recipient_postal_code: string | null;
  recipient_address: string | null;
  /** False if it may be someone other than the account's owner. */
  is_owner: boolean;
}

/** One row: whoever signs for a payer, or failing an address whoever gets its bills. `payerId` is a column. */
export function formAddressee(payerId: string): RawBuilder<FormAddressee> {
  const of = (column: string): RawBuilder<string> => sql`case when owner.id is null
    then contact.${sql.ref(`recipient_${column}`)} else owner.${sql.ref(column)} end`;
  return sql`(
    select contact.company_id, ${of('name')} recipient_name, ${of('postal_code')} recipient_postal_code,
      ${of('address')} recipient_address,
      owner.id is not null or (posted.contract_id is null and posted.person_id is null) is_owner
    from payers posted cross join lateral ${payerContact('posted.id')} contact
      left join people owner on owner.id = contact.reader_id and owner.died_on is null and owner.address is not null
    where posted.id = ${sql.ref(payerId)})`;
}

/** One that has nowhere to go is left to stall, which brings it to a clerk. */
const hasAddress = sql<SqlBool>`exists (select from ${formAddressee('mandates.payer_id')} addressee
  where recipient_address is not null and not ${cameBackFrom('addressee')})`;

export function waitsForPost(today: IsoDate): RawBuilder<SqlBool> {
  return sql`mandates.step in (${MandateStep.toSend}, ${MandateStep.rejected}) and ${isUnderWay(today)} and ${hasAddress}`;
}

export function hasStalled(today: IsoDate): RawBuilder<SqlBool> {
  const days = Object.entries(PATIENCE).map(([step, limit]) => sql`when ${step} then ${sql.lit(limit)}`);
  return sql`coalesce(${today}::date - ${stepSince} > case mandates.step ${sql.join(days, sql` `)} end, true)
    and ${isUnderWay(today)}`;
}
