import { HEAD_OFFICE } from '@shared/enums/roles';
import { sendMail } from '../../adapters/mail';
import type { SendFailure } from '../../adapters/send-failure';
import { sendSms } from '../../adapters/sms';
import { MINUTE_MS } from '../../core/durations';
import type { Job } from '../../core/job';
import { publish } from '../../core/live';
import type { Settings } from '../../core/settings';
import type { Row } from '../../db/schema';
import { claimNext, dropExpired, recordAttempt } from './deliveries';

type Message = Row<'outbox'>;
type Send<Channel extends Message['channel']> = (
  provider: NonNullable<Settings[Channel]>,
  message: Message,
  now: Date,
) => Promise<SendFailure | null>;

function deliveryJob<Channel extends Message['channel']>(
  channel: Channel,
  noun: string,
  send: Send<Channel>,
): Job {
  return {
    name: `deliver-${channel}`,
    title: `${noun}の送信`,
    cron: '* * * * *',
    overdueAfterMs: 15 * MINUTE_MS,
    async run({ settings, database: { db }, log, clock }, stopping) {
      if (settings.demo) return;
      await dropExpired(db, clock());
      const provider = settings[channel];
      const notified = new Set<number>();
      while (provider && !stopping.aborted) {
        const message = await claimNext(db, channel, clock());
        if (!message) break;
        if (message.send_until) notified.add(message.company_id);
        const failure = await send(provider, message, clock());
        await recordAttempt(db, message, failure, clock());
        if (failure) log.warn({ channel, outbox_id: message.id, code: failure.code }, 'message not sent');
      }
      for (const companyId of notified) await publish({ db, companyId }, 'notices', { roles: HEAD_OFFICE });
    },
  };
}

export const deliverMail = deliveryJob('mail', 'メール', (provider, { recipient, subject, body }) =>
  sendMail(provider, { to: recipient, subject: subject ?? '', text: body ?? '' }),
);

export const deliverSms = deliveryJob('sms', 'SMS', (provider, { recipient, body, secret_until }, now) =>
  sendSms(provider, {
    to: recipient,
    text: body ?? '',
    validForSeconds: secret_until ? (secret_until.getTime() - now.getTime()) / 1000 : undefined,
  }),
);
