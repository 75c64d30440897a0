import { sql, type RawBuilder } from 'kysely';
import { payerContact } from './payer-contact';

/** The one answer to where a payer may be mailed: a proved address that has not been refused, or null. `payerId` is a column. */
export function provedAddress(payerId: string): RawBuilder<string | null> {
  return sql`(
    select address from mail_addresses
    where proved_at is not null and refused_at is null and (mail_addresses.payer_id = ${sql.ref(payerId)}
      or mail_addresses.person_id = (select reader_id from ${payerContact(payerId)} contact))
    order by mail_addresses.payer_id nulls last, proved_at desc limit 1)`;
}
