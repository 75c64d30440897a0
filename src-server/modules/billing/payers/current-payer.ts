import { sql, type RawBuilder } from 'kysely';
import { PaymentType } from '@shared/enums/billing';
import type { PayerId } from '@server/db/known';

/** For a row of `contracts`: the payer that holds its own balance. */
const ownPayerId: RawBuilder<PayerId> = sql`(select id from payers where payers.contract_id = contracts.id)`;

/** For a row of `contracts`: who is billed for it now, which under 法人請求 is its facility. */
export const currentPayerId: RawBuilder<PayerId> = sql`case
  when contracts.payment_type = ${sql.lit(PaymentType.consolidated)}
  then (select id from payers where payers.customer_id = contracts.customer_id and payers.contract_id is null)
  else ${ownPayerId} end`;
