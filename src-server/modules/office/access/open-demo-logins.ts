import { DEMO_LOGINS, DEMO_PASSWORD } from '@shared/screens/demo-logins';
import type { Db } from '@server/db/schema';
import { passwordMatches } from './secrets';

/** Whether the published password opens any account, as it does in the demo's folder or a backup of it. */
export async function hasOpenDemoLogin(db: Db): Promise<boolean> {
  const logins = DEMO_LOGINS.map(({ login }) => login);
  const accounts = await db
    .selectFrom('accounts')
    .select('password_hash')
    .where('login', 'in', logins)
    .where('disabled_at', 'is', null)
    .execute();
  for (const { password_hash } of accounts)
    if (await passwordMatches(password_hash, DEMO_PASSWORD)) return true;
  return false;
}
