import ipaddr from 'ipaddr.js';
import { sql } from 'kysely';
import type { PublicContext } from '@server/core/context';
import { after, DAY_MS, HOUR_MS, MINUTE_MS } from '@server/core/durations';
import { tooManyAttempts } from '@server/core/refusal';
import { hashToken } from './secrets';

export const LIMITS = {
  loginByName: { attempts: 10, windowMs: 15 * MINUTE_MS },
  // Only failures stay counted, so a whole hospital behind one address does not come near this.
  loginByAddress: { attempts: 300, windowMs: 15 * MINUTE_MS },
  // Six digits are few. Only someone who has the password can use these up.
  codeByAccount: { attempts: 20, windowMs: DAY_MS },
  passwordByAccount: { attempts: 10, windowMs: 15 * MINUTE_MS },
  resetByName: { attempts: 5, windowMs: HOUR_MS },
  resetByAddress: { attempts: 100, windowMs: HOUR_MS },
  smsByNumber: { attempts: 5, windowMs: HOUR_MS },
  smsByNumberDaily: { attempts: 10, windowMs: DAY_MS },
  // A whole hospital's visitors may share one address.
  smsByAddress: { attempts: 200, windowMs: HOUR_MS },
  smsByAddressDaily: { attempts: 1_000, windowMs: DAY_MS },
  smsInAll: { attempts: Infinity, windowMs: DAY_MS },
  birthdaysByNumber: { attempts: 5, windowMs: DAY_MS },
  // Only codes and links that name nothing stay counted.
  entryGuessesByAddress: { attempts: 60, windowMs: 15 * MINUTE_MS },
  invitationsByAccount: { attempts: 10, windowMs: DAY_MS },
};

interface Throttle {
  /** Counts an attempt before it is judged, so that parallel guesses all count. Refuses past the limit. */
  count: () => Promise<void>;
  /** Takes back one attempt that turned out to be no guess. */
  uncount: () => Promise<void>;
  clear: () => Promise<void>;
}

/** Use it outside a transaction: a refusal would roll the count back. */
export function throttle(
  { db, now }: Pick<PublicContext, 'db' | 'now'>,
  limit: keyof typeof LIMITS,
  subject: string | number,
  attempts = LIMITS[limit].attempts,
): Throttle {
  const { windowMs } = LIMITS[limit];
  // Hashed, because people type passwords into the login field.
  const key = `${limit}:${hashToken(String(subject))}`;
  const lapsed = sql`throttles.expires_at <= ${now}`;
  return {
    async count() {
      const counted = await db
        .insertInto('throttles')
        .values({ key, attempts: 1, expires_at: after(now, windowMs) })
        .onConflict((existing) =>
          existing.column('key').doUpdateSet({
            attempts: sql`case when ${lapsed} then 1 else throttles.attempts + 1 end`,
            expires_at: sql`case when ${lapsed} then excluded.expires_at else throttles.expires_at end`,
          }),
        )
        .returningAll()
        .executeTakeFirstOrThrow();
      if (counted.attempts <= attempts) return;
      const wait = waitInWords(counted.expires_at.getTime() - now.getTime());
      throw tooManyAttempts(`試行回数が上限に達しました。${wait}ほど待ってから、もう一度お試しください。`);
    },
    async uncount() {
      await db
        .updateTable('throttles')
        .set({ attempts: sql`greatest(attempts - 1, 0)` })
        .where('key', '=', key)
        .execute();
    },
    async clear() {
      await db.deleteFrom('throttles').where('key', '=', key).execute();
    },
  };
}

function waitInWords(ms: number): string {
  return ms > HOUR_MS ? `${Math.ceil(ms / HOUR_MS)}時間` : `${Math.ceil(ms / MINUTE_MS)}分`;
}

/** The caller's address. One IPv6 subscriber holds a whole /64, so that counts as one. */
export function networkOf({ visit }: PublicContext): string {
  if (!visit || !ipaddr.isValid(visit.address)) return 'unknown';
  const address = ipaddr.process(visit.address);
  return address.toByteArray().slice(0, 8).join('.');
}
