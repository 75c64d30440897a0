import type { Handover } from '@server/adapters/send-failure';
import type { App } from '@server/core/app';
import { MINUTE_MS } from '@server/core/durations';
import type { Job } from '@server/core/job';
import type { Settings } from '@server/core/settings';
import type { Row } from '@server/db/schema';
import { claimNext, dropExpired, recordAttempt, tellOffice } from './deliveries';
import { handOverMail } from './mailboxes';
import { handOverSms, onlyCodesMayGo } from './sms-rules';

type Message = Row<'outbox'>;

interface Carrier<Channel extends Message['channel']> {
  noun: string;
  send: (provider: NonNullable<Settings[Channel]>, message: Message, app: App) => Promise<Handover>;
  /** Asked before each message, since a long queue or a retry can run into the night. */
  urgentOnly?: (app: App) => Promise<boolean>;
}

function deliveryJob<Channel extends Message['channel']>(channel: Channel, carrier: Carrier<Channel>): Job {
  return {
    name: `deliver-${channel}`,
    title: `${carrier.noun}の送信`,
    cron: '* * * * *',
    overdueAfterMs: 15 * MINUTE_MS,
    transaction: 'none',
    async run({ app }, stopping) {
      const { settings, database, log, clock } = app;
      const { db } = database;
      if (settings.demo) return;
      await dropExpired(db, clock());
      const provider = settings[channel];
      const companies = new Set<number>();
      while (provider && !stopping.aborted) {
        const message = await claimNext(db, channel, clock(), {
          urgentOnly: await carrier.urgentOnly?.(app),
        });
        if (!message) break;
        companies.add(message.company_id);
        const answer = await carrier.send(provider, message, app);
        await recordAttempt(db, message, answer, clock());
        if (!('failure' in answer)) continue;
        log.warn({ channel, outbox_id: message.id, code: answer.failure.code }, 'message not sent');
        // The rest would be refused too. Each run tries one, and so finds when the settings are mended.
        if (answer.failure.fault === 'sender') break;
      }
      for (const companyId of companies) await tellOffice(db, companyId);
    },
  };
}

export const deliverMail = deliveryJob('mail', { noun: 'メール', send: handOverMail });

export const deliverSms = deliveryJob('sms', { noun: 'SMS', send: handOverSms, urgentOnly: onlyCodesMayGo });
