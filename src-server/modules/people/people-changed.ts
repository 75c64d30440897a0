import { sql, type SqlBool } from 'kysely';
import { AccountStatus } from '@shared/enums/accounts';
import type { Context } from '../../core/context';
import { isAnyOf } from '../../db/bulk';
import { closeFamilyAccount } from '../access/close-family-account';

/**
 * Whatever changes stored people calls this afterwards: the form, a merge and an import.
 *
 * A number that is no longer on file may pass to a stranger, and the new one may be mistyped. So an account does
 * not follow: it closes, and the family claims it again with the new number and the users' birthdays.
 */
export async function peopleChanged(ctx: Context, personIds: readonly number[]): Promise<void> {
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
