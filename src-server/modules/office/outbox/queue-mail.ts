import type { PublicContext } from '@server/core/context';
import { wake } from '@server/core/job';
import type { Settings } from '@server/core/settings';
import { deliverMail } from './delivery-jobs';

interface OutgoingMail {
  companyId: number;
  to: string;
  subject: string;
  /** Plain text. It must name no facility or ward. */
  body: string;
  /** For a body that holds a secret: when the secret stops working. */
  secretUntil?: Date;
}

/** Whether queued mail will reach anyone. The demo's is read on the outbox screen. */
export function canMail({ mail, demo }: Settings): boolean {
  return demo || mail !== null;
}

/** Writes the message in the caller's transaction, so that it is sent only if the caller's work is kept. */
export async function queueMail(ctx: PublicContext, mail: OutgoingMail): Promise<void> {
  await ctx.db
    .insertInto('outbox')
    .values({
      company_id: mail.companyId,
      channel: 'mail',
      recipient: mail.to,
      subject: mail.subject,
      body: mail.body,
      secret_until: mail.secretUntil,
      urgent: mail.secretUntil !== undefined,
      created_at: ctx.now,
      next_attempt_at: ctx.now,
    })
    .execute();
  wake(ctx, deliverMail);
}
