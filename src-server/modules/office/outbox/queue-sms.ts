import type { PublicContext } from '@server/core/context';
import { wake } from '@server/core/job';
import type { Settings } from '@server/core/settings';
import { deliverSms } from './delivery-jobs';

interface OutgoingSms {
  companyId: number;
  to: string;
  /** It must name no facility, ward or telephone number. Each 67 characters are billed as a message. */
  body: string;
  /** For a body that holds a secret: when the secret stops working. */
  secretUntil?: Date;
  /** For a code that its reader has just asked for. Any other SMS waits for the day, and for its turn. */
  urgent?: boolean;
}

/** Whether a queued SMS will reach anyone. The demo's is read on the outbox screen. */
export function canSms({ sms, demo }: Settings): boolean {
  return demo || sms !== null;
}

/**
 * Writes the message in the caller's transaction, so that it is sent only if the caller's work is kept.
 * With no provider it is dropped, or months of stale notices would go out on the day that one is set up.
 * Gives the id of the queued message.
 */
export async function queueSms(ctx: PublicContext, sms: OutgoingSms): Promise<number | null> {
  if (!canSms(ctx.app.settings)) return null;
  const { id } = await ctx.db
    .insertInto('outbox')
    .values({
      company_id: sms.companyId,
      channel: 'sms',
      recipient: sms.to,
      body: sms.body,
      secret_until: sms.secretUntil,
      urgent: sms.urgent,
      created_at: ctx.now,
      next_attempt_at: ctx.now,
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  wake(ctx, deliverSms);
  return id;
}
