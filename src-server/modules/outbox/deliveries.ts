// The life of a queued message, whatever its channel.
import { sql, type UpdateObject } from 'kysely';
import { timeInJapan } from '@shared/japanese/calendar';
import { isSmsTime } from '@shared/notice-text';
import type { SendFailure } from '../../adapters/send-failure';
import { after, MINUTE_MS } from '../../core/durations';
import type { Db, Row, Schema } from '../../db/schema';

type Message = Row<'outbox'>;
type Changes = UpdateObject<Schema, 'outbox'>;

/** If a process dies while sending, another takes the message over after this. */
const HOLD_MS = 10 * MINUTE_MS;
/** The wait after each failed attempt. When these run out, about a day in, the message has failed. */
const RETRY_MINUTES = [1, 5, 15, 30, 60, 240, 1080];

export function isDaytime(now: Date): boolean {
  return isSmsTime(timeInJapan(now));
}

function settled(status: 'sent' | 'failed', now: Date): Changes {
  return { status, settled_at: now, body: sql`case when secret_until is null then body end` };
}

/** Takes the next message that is due. No transaction stays open while it is being sent. */
export function claimNext(db: Db, channel: Message['channel'], now: Date): Promise<Message | undefined> {
  const due = db
    .selectFrom('outbox')
    .select('id')
    .where('status', '=', 'waiting')
    .where('channel', '=', channel)
    .where('next_attempt_at', '<=', now)
    .where((eb) => eb('secret_until', 'is', null).or('secret_until', '>', now))
    // Asked at each delivery, since a long queue or a retry can run into the night.
    .$if(channel === 'sms' && !isDaytime(now), (query) => query.where('send_until', 'is', null))
    .where((eb) => eb('send_until', 'is', null).or('send_until', '>', now))
    // Someone is waiting for a code, so it goes first. Notices go last, the most pressing leading.
    .orderBy(sql`secret_until is null`)
    .orderBy(sql`send_until nulls first`)
    .orderBy('next_attempt_at')
    .limit(1)
    .forUpdate()
    .skipLocked();
  return db
    .updateTable('outbox')
    .set((eb) => ({ attempts: eb('attempts', '+', 1), next_attempt_at: after(now, HOLD_MS) }))
    .where('id', '=', due)
    .returningAll()
    .executeTakeFirst();
}

export async function recordAttempt(
  db: Db,
  message: Message,
  failure: SendFailure | null,
  now: Date,
): Promise<void> {
  const wait = failure && !failure.permanent ? RETRY_MINUTES[message.attempts - 1] : undefined;
  const outcome =
    wait === undefined
      ? settled(failure ? 'failed' : 'sent', now)
      : { next_attempt_at: after(now, wait * MINUTE_MS) };
  await db
    .updateTable('outbox')
    .set({ ...outcome, last_error: failure?.detail ?? null })
    .where('id', '=', message.id)
    .execute();
}

/** A link that no longer works is not worth sending, nor keeping. */
export async function dropExpired(db: Db, now: Date): Promise<void> {
  await db
    .updateTable('outbox')
    .set({
      ...settled('failed', now),
      last_error: sql`coalesce(last_error, '送信の期限を過ぎました')`,
    })
    .where('status', '=', 'waiting')
    .where((eb) => eb('secret_until', '<=', now).or('send_until', '<=', now))
    .execute();
}
