// What holds for every SMS, whoever wrote it and however long ago.
import { sql } from 'kysely';
import { dateInJapan, instantInJapan, timeInJapan } from '@shared/japanese/calendar';
import { LONGEST_SMS, SMS_HOURS, withoutPhoneNumbers } from '@shared/wording/notice-text';
import type { Handover } from '@server/adapters/send-failure';
import { sendSms, type SmsSettings } from '@server/adapters/sms';
import type { App } from '@server/core/app';
import type { Row } from '@server/db/schema';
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

export async function handOverSms(
  provider: SmsSettings,
  { recipient, body, urgent, secret_until, send_until, report_key }: Row<'outbox'>,
  { settings: { publicUrl }, clock }: App,
): Promise<Handover> {
  const text = withoutPhoneNumbers(body ?? '');
  if (text.length > LONGEST_SMS)
    return {
      failure: {
        fault: 'message',
        code: 'too long',
        detail: `SMSの上限（${LONGEST_SMS}文字）を超えています`,
      },
    };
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
