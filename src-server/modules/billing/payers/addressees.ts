import { sql } from 'kysely';
import { PaymentType } from '@shared/enums/billing';
import { isAnyOf } from '@server/db/bulk';
import type { PayerId } from '@server/db/known';
import type { Db, Row } from '@server/db/schema';
import { payerContact } from './payer-contact';

/** The head of an invoice: whom it goes to, as of now. */
export type Addressee = Pick<
  Row<'invoices'>,
  | 'payer_id'
  | 'payment_type'
  | 'contract_no'
  | 'customer_code'
  | 'customer_name'
  | 'recipient_name'
  | 'recipient_postal_code'
  | 'recipient_address'
>;

export function loadAddressees(db: Db, payerIds: readonly PayerId[]): Promise<Addressee[]> {
  // A family can still get an adjustment after its contract has gone over to 法人請求.
  const paymentType = sql<PaymentType>`case
    when contracts.id is null then ${sql.lit(PaymentType.consolidated)}
    when payment_type = ${sql.lit(PaymentType.consolidated)} then ${sql.lit(PaymentType.store)}
    else payment_type end`;

  return db
    .selectFrom('payers')
    .innerJoin('customers', 'customers.id', 'payers.customer_id')
    .leftJoin('contracts', 'contracts.id', 'payers.contract_id')
    .innerJoinLateral(payerContact('payers.id').as('contact'), (join) => join.onTrue())
    .select([
      'payers.id as payer_id',
      paymentType.as('payment_type'),
      'contracts.contract_no',
      'customers.code as customer_code',
      'customers.name as customer_name',
      'contact.recipient_name',
      'contact.recipient_postal_code',
      'contact.recipient_address',
    ])
    .where(isAnyOf('payers.id', payerIds))
    .execute();
}
