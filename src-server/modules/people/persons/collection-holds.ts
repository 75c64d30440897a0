// The view `collection_holds` defines a hold. Whatever debits, mails or duns asks it through `isOnHold`.
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import type { Hold } from '@shared/api/people/holds';
import { groupBy } from '@shared/kit/collections';
import { BillRecipient, MandateStatus } from '@shared/enums/contracts';
import type { Context } from '@server/core/context';
import { isAnyOf } from '@server/db/bulk';
import type { ContractId, PersonId } from '@server/db/known';

/** `contractId` is a column. A facility's own payer has null there, and is never on hold. */
export function isOnHold(contractId = 'contracts.id'): RawBuilder<SqlBool> {
  return sql`exists (select from collection_holds hold where hold.contract_id = ${sql.ref(contractId)})`;
}

export async function loadHolds(ctx: Context, contractIds: readonly ContractId[]): Promise<Hold[]> {
  // As an invoice is addressed. It is nobody on file when bills go to another recipient.
  const addressee = sql<PersonId>`case bill_recipient
    when ${sql.lit(BillRecipient.user)} then user_id
    when ${sql.lit(BillRecipient.contractor)} then coalesce(contractor_user_id, user_id) end`;
  const rows = await ctx
    .from('collection_holds')
    .innerJoin('contracts', 'contracts.id', 'collection_holds.contract_id')
    .innerJoin('people', 'people.id', 'collection_holds.person_id')
    .leftJoin('people as payer', (join) => join.on('payer.id', '=', addressee))
    .leftJoin('people as contractor', 'contractor.id', 'contracts.contractor_user_id')
    .leftJoin('mandates', (join) =>
      join
        .onRef('mandates.contract_id', '=', 'contracts.id')
        .on('mandates.status', '<>', MandateStatus.stopped),
    )
    .select(['contracts.id as contract_id', 'contract_no', 'contracts.version as contract_version'])
    .select(['people.name', 'collection_holds.died_on', 'mandates.holder as debit_holder'])
    .select([
      sql<string>`coalesce(payer.name, recipient_name)`.as('payer_name'),
      sql<boolean>`payer.died_on is not null`.as('payer_died'),
      sql<boolean>`contractor.died_on is not null`.as('contractor_died'),
    ])
    .where(isAnyOf('collection_holds.contract_id', contractIds))
    .orderBy('contracts.id', 'desc')
    .execute();
  return Array.from(groupBy(rows, ({ contract_id }) => contract_id).values(), (deaths) => ({
    ...deaths[0],
    deceased: deaths.map(({ name, died_on }) => ({ name, died_on })),
  }));
}
