import type { Context } from '@server/core/context';
import type { Row } from '@server/db/schema';

/** The caller has found the contract. */
export function namesOn(
  { db }: Context,
  contract: Row<'contracts'>,
): Promise<{ user_name: string; customer_name: string }> {
  return db
    .selectFrom(['people', 'customers'])
    .select(['people.name as user_name', 'customers.name as customer_name'])
    .where('people.id', '=', contract.user_id)
    .where('customers.id', '=', contract.customer_id)
    .executeTakeFirstOrThrow();
}
