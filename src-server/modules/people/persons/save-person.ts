import { sql, type SqlBool } from 'kysely';
import { AccountStatus } from '@shared/enums/accounts';
import type { Context } from '@server/core/context';
import { saveChanges } from '@server/core/records';
import { isAnyOf } from '@server/db/bulk';
import type { PersonId } from '@server/db/known';
import type { Row } from '@server/db/schema';
import { closeFamilyAccount } from '@server/modules/office/access/close-family-account';
import { announceStays } from '@server/modules/office/company/announce-stays';
import { personKeys } from '@server/core/person-keys';

type Values = Partial<
  Omit<Row<'people'>, 'id' | 'company_id' | 'code' | 'version' | 'name_key' | 'kana_key' | 'search'>
>;

/** The one way to change a stored person. The caller holds the row. */
export async function savePerson(ctx: Context, id: PersonId, values: Values): Promise<void> {
  const stored = await ctx.db
    .selectFrom('people')
    .select(['name', 'kana'])
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  const { name = stored.name, kana = stored.kana } = values;
  await saveChanges(ctx, 'people', id, { ...values, ...personKeys({ name, kana }) });
  await announceStays(ctx, 'user_id', id);
  await followPeople(ctx, [id]);
}

/**
 * Brings accounts into line with their people. An import, which writes many people at once, calls it too.
 *
 * A number that is no longer on file may pass to a stranger, and the new one may be mistyped. So an account does
 * not follow: it closes, and the family claims it again with the new number and the users' birthdays.
 */
export async function followPeople(ctx: Context, personIds: readonly PersonId[]): Promise<void> {
  const accounts = await ctx.db
    .selectFrom('accounts')
    .innerJoin('people', 'people.id', 'accounts.person_id')
    .select(['accounts.id', 'people.id as personId', 'people.name', 'accounts.name as shown'])
    .select(sql<SqlBool>`login = coalesce(mobile, phone, '')`.as('onFile'))
    .where('accounts.company_id', '=', ctx.companyId)
    .where(isAnyOf('people.id', personIds))
    .execute();
  for (const { id, personId, name, shown, onFile } of accounts) {
    if (onFile) {
      if (shown !== name) await ctx.db.updateTable('accounts').set({ name }).where('id', '=', id).execute();
      continue;
    }
    await closeFamilyAccount(ctx, id);
    ctx.audit({ subject: { table: 'accounts', id }, personId, after: { status: AccountStatus.disabled } });
  }
}
