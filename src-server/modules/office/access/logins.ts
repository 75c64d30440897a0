import { sql } from 'kysely';
import { Role } from '@shared/enums/roles';
import type { PublicContext } from '@server/core/context';
import { after, DAY_MS, HOUR_MS } from '@server/core/durations';
import type { Db, Row } from '@server/db/schema';
import { hashToken, newToken } from './secrets';

// Staff share tablets and work in shifts. A family comes back once a month, on a phone of its own.
const STAFF_LIFETIME = { idleMs: HOUR_MS, absoluteMs: 12 * HOUR_MS };
const FAMILY_LIFETIME = { idleMs: 45 * DAY_MS, absoluteMs: 90 * DAY_MS };

const lifetimeOf = (role: Role): typeof STAFF_LIFETIME =>
  role === Role.Contractor ? FAMILY_LIFETIME : STAFF_LIFETIME;

export function expiryOf(role: Role, createdAt: Date, seenAt: Date): Date {
  const { idleMs, absoluteMs } = lifetimeOf(role);
  return new Date(Math.min(after(seenAt, idleMs).getTime(), after(createdAt, absoluteMs).getTime()));
}

/** Signs the visitor in, in place of any login that the browser had. */
export async function startLogin(
  { db, now, visit, actor }: PublicContext,
  account: Row<'accounts'>,
  { by_code = false } = {},
): Promise<void> {
  if (actor) await db.deleteFrom('logins').where('id', '=', actor.loginId).execute();
  const token = newToken();
  await db
    .insertInto('logins')
    .values({
      company_id: account.company_id,
      account_id: account.id,
      token_hash: hashToken(token),
      by_code,
      created_at: now,
      last_seen_at: now,
      expires_at: expiryOf(account.role, now, now),
      address: visit?.address,
      user_agent: visit?.userAgent?.slice(0, 300),
    })
    .execute();
  visit?.setLoginCookie({ token, lifetimeMs: lifetimeOf(account.role).absoluteMs });
}

export async function endLogins(db: Db, accountId: number, keptLoginId: number | null): Promise<void> {
  await db
    .deleteFrom('logins')
    .where('account_id', '=', accountId)
    .where('id', 'is distinct from', keptLoginId)
    .execute();
}

/** Those of the logins that have not ended. */
export async function liveLogins(db: Db, ids: number[], now: Date): Promise<Set<number>> {
  const logins = await db
    .selectFrom('logins')
    .select('id')
    .where(sql<boolean>`id = any(${ids})`)
    .where('expires_at', '>', now)
    .execute();
  return new Set(logins.map(({ id }) => id));
}
