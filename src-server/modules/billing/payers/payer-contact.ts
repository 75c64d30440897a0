import { sql, type RawBuilder } from 'kysely';
import { BillRecipient } from '@shared/enums/contracts';
import { BillType } from '@shared/enums/office';
import type { PersonId } from '@server/db/known';

const recipient = (column: string): RawBuilder<string> => sql`case
  when parent.id is not null then parent.${sql.ref(column)}
  when stay.id is null then facility.${sql.ref(column)}
  when stay.bill_recipient = ${sql.lit(BillRecipient.other)} then stay.${sql.ref(`recipient_${column}`)}
  else person.${sql.ref(column)} end`;

/**
 * One row: how an invoice issued now would be addressed, and a number to ring. For another recipient, that is
 * the contractor's. `payerId` is a column.
 */
export function payerContact(payerId: string): RawBuilder<{
  company_id: number;
  recipient_name: string;
  recipient_postal_code: string | null;
  recipient_address: string | null;
  phone: string | null;
  person_id: PersonId | null;
}> {
  // The offset keeps it a look-up for each payer. Without it, a batch of payers is joined to all of `people`.
  return sql`(
    select addressed.company_id, ${recipient('name')} recipient_name,
      ${recipient('postal_code')} recipient_postal_code, ${recipient('address')} recipient_address,
      case when stay.id is null then coalesce(parent.phone, facility.phone)
        else coalesce(signer.mobile, signer.phone, person.mobile, person.phone) end phone,
      case when stay.bill_recipient <> ${sql.lit(BillRecipient.other)} then person.id end person_id
    from payers addressed
    join customers facility on facility.id = addressed.customer_id
    left join contracts stay on stay.id = addressed.contract_id
    left join people signer on signer.id = stay.contractor_user_id
    left join people person on person.id = case stay.bill_recipient
      when ${sql.lit(BillRecipient.user)} then stay.user_id else coalesce(stay.contractor_user_id, stay.user_id) end
    left join relations parent on parent.id = facility.relation_id
      and facility.bill_type = ${sql.lit(BillType.relation)} and stay.id is null
    where addressed.id = ${sql.ref(payerId)} offset 0)`;
}
