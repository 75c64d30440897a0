// Conditions on a row of `mandates`.
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { PaymentType } from '@shared/enums/billing';
import { ProcessStatus } from '@shared/enums/contracts';
import { MandateStep } from '@shared/enums/debits';
import type { IsoDate } from '@shared/japanese/calendar';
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

/** One that has no address to go to is left to stall, which brings it to a clerk. */
const hasAddress = sql<SqlBool>`(
  exists (select from ${payerContact('mandates.payer_id')} contact where recipient_address is not null)
  or exists (select from payers join contracts on contracts.id = contract_id join people on people.id = contractor_user_id
    where payers.id = mandates.payer_id and address is not null))`;

export function waitsForPost(today: IsoDate): RawBuilder<SqlBool> {
  return sql`mandates.step in (${MandateStep.toSend}, ${MandateStep.rejected}) and ${isUnderWay(today)} and ${hasAddress}`;
}

export function hasStalled(today: IsoDate): RawBuilder<SqlBool> {
  const days = Object.entries(PATIENCE).map(([step, limit]) => sql`when ${step} then ${sql.lit(limit)}`);
  return sql`coalesce(${today}::date - ${stepSince} > case mandates.step ${sql.join(days, sql` `)} end, true)
    and ${isUnderWay(today)}`;
}
