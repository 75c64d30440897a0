import type { Db } from '../../db/schema';
import { endLogins } from './logins';
import { endPasswordLinks } from './password-links';

/** Whatever the old password or a mailed link could open is closed with it. */
export async function setPassword(
  db: Db,
  accountId: number,
  password_hash: string,
  keptLoginId: number | null,
): Promise<void> {
  await db.updateTable('accounts').set({ password_hash }).where('id', '=', accountId).execute();
  await endPasswordLinks(db, accountId);
  await db
    .updateTable('authenticators')
    .set({ pending_secret: null })
    .where('account_id', '=', accountId)
    .execute();
  await endLogins(db, accountId, keptLoginId);
}
