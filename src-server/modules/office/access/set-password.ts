import { Role } from '@shared/enums/roles';
import type { Db } from '@server/db/schema';
import { endProofs } from './end-proofs';
import { holdNumber } from './family-login';
import { endLogins } from './logins';
import { endPasswordLinks } from './password-links';

/** Whatever the old password, a mailed link or an SMS code could open is closed with it. */
export async function setPassword(
  db: Db,
  accountId: number,
  password_hash: string,
  keptLoginId: number | null,
): Promise<void> {
  const { role, login } = await db
    .updateTable('accounts')
    .set({ password_hash })
    .where('id', '=', accountId)
    .returning(['role', 'login'])
    .executeTakeFirstOrThrow();
  if (role === Role.Contractor) {
    await holdNumber(db, login);
    await endProofs(db, login);
  }
  await endPasswordLinks(db, accountId);
  await db
    .updateTable('authenticators')
    .set({ pending_secret: null })
    .where('account_id', '=', accountId)
    .execute();
  await endLogins(db, accountId, keptLoginId);
}
