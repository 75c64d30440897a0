// What holds for every mail to a payer's proved address, whoever wrote it.
import { createHash } from 'node:crypto';
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { familyPath } from '@shared/screens/family-screens';
import { sendMail, type MailSettings } from '@server/adapters/mail';
import type { Handover } from '@server/adapters/send-failure';
import type { App } from '@server/core/app';
import type { Db, Row } from '@server/db/schema';

type Message = Row<'outbox'>;

/** For a row of `outbox`. */
export const noticesTo = (companyId: number, address: string): RawBuilder<SqlBool> =>
  sql`company_id = ${companyId} and channel = 'mail' and recipient = ${address} and send_until is not null`;

/** For everyone who shares the address. Each proves it anew before it is used for them again. */
export async function markRefused(db: Db, companyId: number, address: string, now: Date): Promise<void> {
  await db
    .updateTable('mail_addresses')
    .set({ refused_at: now })
    .where('company_id', '=', companyId)
    .where('address', '=', address)
    .where('refused_at', 'is', null)
    .execute();
}

async function stopUrlOf({ database, settings }: App, message: Message): Promise<string | null> {
  if (message.send_until === null || settings.publicUrl === null) return null;
  const mailbox = await database.db
    .selectFrom('mail_addresses')
    .select('stop_key')
    .where('company_id', '=', message.company_id)
    .where('address', '=', message.recipient)
    .where('proved', '=', true)
    .executeTakeFirst();
  return mailbox ? settings.publicUrl + familyPath('mail.stop', { token: mailbox.stop_key }) : null;
}

export async function handOverMail(provider: MailSettings, message: Message, app: App): Promise<Handover> {
  const { id, created_at, recipient, subject, body } = message;
  const stopUrl = await stopUrlOf(app, message);
  const text = body ?? '';
  return sendMail(provider, {
    key: createHash('sha256').update(`${id} ${created_at.getTime()} ${recipient}`).digest('hex').slice(0, 32),
    to: recipient,
    subject: subject ?? '',
    text:
      stopUrl === null
        ? text
        : `${text.trimEnd()}\n\nメールでのお届けを止めるには、こちらを開いてください。\n${stopUrl}\n`,
    stopUrl,
  });
}
