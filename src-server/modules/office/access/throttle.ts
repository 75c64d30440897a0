import ipaddr from 'ipaddr.js';
import { sql } from 'kysely';
import type { PublicContext } from '@server/core/context';
import { after, DAY_MS, HOUR_MS, MINUTE_MS } from '@server/core/durations';
import { tooManyAttempts } from '@server/core/refusal';
import { hashToken } from './secrets';

export const LIMITS = {
  loginByName: { attempts: 10, windowMs: 15 * MINUTE_MS },
  // A hospital's visitors and its nurses may share an address, so each has an allowance of its own.
  loginByAddress: { attempts: 300, windowMs: 15 * MINUTE_MS },
  familyLoginByAddress: { attempts: 300, windowMs: 15 * MINUTE_MS },
  // Six digits are few. Only someone who has the password can use these up.
  codeByAccount: { attempts: 20, windowMs: DAY_MS },
  passwordByAccount: { attempts: 10, windowMs: 15 * MINUTE_MS },
  resetByName: { attempts: 5, windowMs: HOUR_MS },
  resetByAddress: { attempts: 100, windowMs: HOUR_MS },
  proofsByOwner: { attempts: 5, windowMs: DAY_MS },
  // A guardian may act for many people, each entered on its own.
  proofsByMailbox: { attempts: 30, windowMs: DAY_MS },
  smsByNumber: { attempts: 5, windowMs: HOUR_MS },
  smsByNumberDaily: { attempts: 10, windowMs: DAY_MS },
  // A whole hospital's visitors may share one address.
  smsByAddress: { attempts: 200, windowMs: HOUR_MS },
  smsByAddressDaily: { attempts: 1_000, windowMs: DAY_MS },
  smsInAll: { attempts: Infinity, windowMs: DAY_MS },
  birthdaysByNumber: { attempts: 5, windowMs: DAY_MS },
  // For longer than a link lives, so these are all the guesses that its holder gets.
  birthdaysByLink: { attempts: 10, windowMs: 365 * DAY_MS },
  // Only codes and links that name nothing count.
  entryGuessesByAddress: { attempts: 60, windowMs: 15 * MINUTE_MS },
  // Stripe's page must not serve to try out stolen cards.
  cardsByAccount: { attempts: 10, windowMs: DAY_MS },
  invitationsByAccount: { attempts: 10, windowMs: DAY_MS },
};

export interface Throttle {
  key: string;
  /** Counts an attempt, so that parallel ones all count. Refuses past the limit. */
  count: () => Promise<void>;
  /** Takes back one attempt that turned out to be no guess. */
  uncount: () => Promise<void>;
  /** Refuses if no attempt is left, and writes nothing. */
  peek: () => Promise<void>;
  /** Refuses if no attempt is left. It takes its turn at the row as `count` does, but uses nothing up. */
  pass: () => Promise<void>;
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
  // The window opens with the first attempt that counts.
  const lapsed = sql`(throttles.expires_at <= ${now} or throttles.attempts = 0)`;

  function refuseIfSpent(used: number, until: Date): void {
    if (used < attempts) return;
    const wait = waitInWords(until.getTime() - now.getTime());
    throw tooManyAttempts(`試行回数が上限に達しました。${wait}ほど待ってから、もう一度お試しください。`);
  }

  async function add(cost: 0 | 1): Promise<void> {
    const counted = await db
      .insertInto('throttles')
      .values({ key, attempts: cost, expires_at: after(now, windowMs) })
      .onConflict((existing) =>
        existing.column('key').doUpdateSet({
          attempts: sql`excluded.attempts + case when ${lapsed} then 0 else throttles.attempts end`,
          expires_at: sql`case when ${lapsed} then excluded.expires_at else throttles.expires_at end`,
        }),
      )
      .returningAll()
      .executeTakeFirstOrThrow();
    refuseIfSpent(counted.attempts - cost, counted.expires_at);
  }

  return {
    key,
    count: () => add(1),
    pass: () => add(0),
    async uncount() {
      await db
        .updateTable('throttles')
        .set({ attempts: sql`greatest(attempts - 1, 0)` })
        .where('key', '=', key)
        .execute();
    },
    async peek() {
      const counted = await db
        .selectFrom('throttles')
        .selectAll()
        .where('key', '=', key)
        .where('expires_at', '>', now)
        .executeTakeFirst();
      if (counted) refuseIfSpent(counted.attempts, counted.expires_at);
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
