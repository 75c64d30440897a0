// The life of a queued message, whatever its channel.
import { randomUUID } from 'node:crypto';
import { sql, type UpdateObject } from 'kysely';
import { HEAD_OFFICE } from '@shared/enums/roles';
import { timeInJapan } from '@shared/japanese/calendar';
import { isSmsTime } from '@shared/wording/notice-text';
import type { Handover, SendFailure } from '@server/adapters/send-failure';
import { after, DAY_MS, MINUTE_MS } from '@server/core/durations';
import { publish } from '@server/core/live';
import type { Db, Row, Schema } from '@server/db/schema';
import { markRefused } from './mailboxes';

type Message = Row<'outbox'>;
type Changes = UpdateObject<Schema, 'outbox'>;

/** If a process dies while sending, another takes the message over after this. */
const HOLD_MS = 10 * MINUTE_MS;
/** The wait after each failed attempt. After these it is tried every hour, for as long as it is worth sending. */
const RETRY_MINUTES = [1, 5, 15, 30];

/** How soon a message is tried again after the provider refused its sender. */
const PROBE_MS = 5 * MINUTE_MS;
/** By then Twilio's callback has usually come. */
const FIRST_CHECK_MS = 10 * MINUTE_MS;
/** Nothing is worth sending later than this. */
export const LIFETIME_MS = 7 * DAY_MS;

export function isDaytime(now: Date): boolean {
  return isSmsTime(timeInJapan(now));
}

export function settled(status: 'sent' | 'failed' | 'cancelled', now: Date): Changes {
  return { status, settled_at: now, check_at: null, body: sql`case when secret_until is null then body end` };
}

export function tellOffice(db: Db, companyId: number): Promise<void> {
  return publish({ db, companyId }, 'notices', { roles: HEAD_OFFICE });
}

/** Takes the next message that is due. No transaction stays open while it is being sent. */
export function claimNext(
  db: Db,
  channel: Message['channel'],
  now: Date,
  { urgentOnly = false } = {},
): Promise<Message | undefined> {
  const due = db
    .selectFrom('outbox')
    .select('id')
    .where(sql<boolean>`status = 'waiting' and not held`)
    .where('channel', '=', channel)
    .where('next_attempt_at', '<=', now)
    .where((eb) => eb('secret_until', 'is', null).or('secret_until', '>', now))
    .where((eb) => eb('send_until', 'is', null).or('send_until', '>', now))
    .$if(urgentOnly, (query) => query.where('urgent', '=', true))
    // Notices go last, the most pressing leading.
    .orderBy('urgent', 'desc')
    .orderBy(sql`send_until nulls first`)
    .orderBy('next_attempt_at')
    .limit(1)
    .forUpdate()
    .skipLocked();
  return db
    .updateTable('outbox')
    .set((eb) => ({
      attempts: eb('attempts', '+', 1),
      next_attempt_at: after(now, HOLD_MS),
      claimed_at: now,
      report_key: randomUUID(),
      provider_id: null,
    }))
    .where('id', '=', due)
    .returningAll()
    .executeTakeFirst();
}

export function handedOver(providerId: string | null, now: Date): Changes {
  const check_at = providerId === null ? null : after(now, FIRST_CHECK_MS);
  return { ...settled('sent', now), last_error: null, provider_id: providerId, check_at };
}

/** A refused sender is no fault of the message, and uses up none of its attempts. */
export function afterFailure(
  { attempts, body }: Message,
  { fault, detail }: SendFailure,
  now: Date,
): Changes {
  if (fault === 'message' || fault === 'address' || body === null)
    return { ...settled('failed', now), last_error: detail };
  const wait = fault === 'sender' ? PROBE_MS : (RETRY_MINUTES[attempts - 1] ?? 60) * MINUTE_MS;
  return {
    // One that was withdrawn meanwhile stays so.
    status: sql`case when status = 'cancelled' then status else 'waiting' end`,
    attempts: fault === 'sender' ? attempts - 1 : attempts,
    next_attempt_at: after(now, wait),
    check_at: null,
    last_error: detail,
  };
}

export async function noteSenderFault(
  db: Db,
  { channel }: Message,
  { code }: SendFailure,
  now: Date,
): Promise<void> {
  await db
    .insertInto('sender_faults')
    .values({ channel, code, since: now })
    .onConflict((earlier) => earlier.column('channel').doUpdateSet({ code }))
    .execute();
}

export async function recordAttempt(db: Db, message: Message, answer: Handover, now: Date): Promise<void> {
  if (!('failure' in answer))
    await db.deleteFrom('sender_faults').where('channel', '=', message.channel).execute();
  else if (answer.failure.fault === 'sender') await noteSenderFault(db, message, answer.failure, now);
  else if (answer.failure.fault === 'address')
    await markRefused(db, message.company_id, message.recipient, now);
  await db
    .updateTable('outbox')
    .set(
      'failure' in answer ? afterFailure(message, answer.failure, now) : handedOver(answer.providerId, now),
    )
    .where('report_key', '=', message.report_key)
    // A report that came before the answer knows better.
    .where('provider_id', 'is', null)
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
    .where((eb) =>
      eb('secret_until', '<=', now)
        .or('send_until', '<=', now)
        .or('created_at', '<=', after(now, -LIFETIME_MS)),
    )
    .execute();
}
