// What holds for every SMS, whoever wrote it and however long ago.
import { sql } from 'kysely';
import { dateInJapan, instantInJapan, timeInJapan } from '@shared/japanese/calendar';
import { LONGEST_SMS, SMS_HOURS, withoutPhoneNumbers } from '@shared/wording/notice-text';
import type { Handover } from '@server/adapters/send-failure';
import { findSms, sendSms, type SmsSettings } from '@server/adapters/sms';
import type { App } from '@server/core/app';
import { after, MINUTE_MS } from '@server/core/durations';
import type { Db, Row } from '@server/db/schema';
import { isDaytime } from './deliveries';
import { REPORT_PATH } from './sms-reports';

/** Twilio sends in the order that it is given, so it is never given so many that a code would wait long behind them. */
export async function onlyCodesMayGo({ database, settings, clock }: App): Promise<boolean> {
  const now = clock();
  if (!isDaytime(now)) return true;
  const { count } = await database.db
    .selectFrom('outbox')
    .select(sql<number>`count(*)`.as('count'))
    .where(sql<boolean>`channel = 'sms' and not urgent`)
    .where('claimed_at', '>=', instantInJapan(dateInJapan(now), timeInJapan(now)))
    .where('claimed_at', '<=', now)
    .executeTakeFirstOrThrow();
  return count >= settings.smsPerMinute;
}

/** Between this machine's clock and Twilio's. */
const SKEW_MS = 5 * MINUTE_MS;

/** Twilio has no idempotency key, and an attempt whose answer was lost may have been taken. Null if none was. */
async function earlierHandover(
  provider: SmsSettings,
  db: Db,
  { recipient, created_at }: Row<'outbox'>,
  text: string,
): Promise<Handover | null> {
  const found = await findSms(provider, { to: recipient, text }, after(created_at, -SKEW_MS));
  if ('failure' in found) return found;
  if (found.providerIds.length === 0) return null;
  // Two messages may have the same words.
  const known = await db
    .selectFrom('outbox')
    .select('provider_id')
    .where('provider_id', 'in', found.providerIds)
    .execute();
  const providerId = found.providerIds.find((id) => known.every(({ provider_id }) => provider_id !== id));
  return providerId === undefined ? null : { providerId };
}

export async function handOverSms(
  provider: SmsSettings,
  message: Row<'outbox'>,
  { settings: { publicUrl }, database, clock }: App,
): Promise<Handover> {
  const { recipient, body, attempts, urgent, secret_until, send_until, report_key } = message;
  const text = withoutPhoneNumbers(body ?? '');
  if (text.length > LONGEST_SMS)
    return {
      failure: {
        fault: 'message',
        code: 'too long',
        detail: `SMSの上限（${LONGEST_SMS}文字）を超えています`,
      },
    };
  const earlier = attempts > 1 && (await earlierHandover(provider, database.db, message, text));
  if (earlier) return earlier;
  const now = clock();
  // Nor may it leave Twilio's queue at night.
  const tonight = urgent ? null : instantInJapan(dateInJapan(now), SMS_HOURS.to);
  const until = Math.min(...[secret_until, send_until, tonight].map((limit) => limit?.getTime() ?? Infinity));
  return sendSms(provider, {
    to: recipient,
    text,
    validForSeconds: (until - now.getTime()) / 1000,
    reportTo: publicUrl && report_key && `${publicUrl}${REPORT_PATH}/${report_key}`,
  });
}
