import type { Context } from '@server/core/context';
import { saveChanges } from '@server/core/records';
import { endLogins } from './logins';

/** Signs the account out for good, and frees its person and its mobile number. */
export async function closeFamilyAccount(ctx: Context, id: number): Promise<void> {
  await saveChanges(ctx, 'accounts', id, {
    person_id: null,
    login: `closed-${id}`,
    password_hash: null,
    disabled_at: ctx.now,
  });
  // Whoever held the account may not be the person any more.
  await ctx.db.deleteFrom('mail_addresses').where('account_id', '=', id).execute();
  await endLogins(ctx.db, id, null);
}
