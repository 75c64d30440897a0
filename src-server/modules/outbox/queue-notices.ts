import type { Context } from '../../core/context';
import { wake } from '../../core/job';
import { insertManyWithIds } from '../../db/bulk';
import type { Db } from '../../db/schema';
import { deliverSms } from './delivery-jobs';

/** As `queueSms`, for many at once that are sent only by day. Ask `canSms` first. Gives their ids, in order. */
export async function queueSmsNotices(
  ctx: Context,
  notices: readonly { to: string; body: string }[],
): Promise<number[]> {
  wake(ctx, deliverSms);
  return storeSmsNotices(
    ctx.db,
    ctx.now,
    notices.map((notice) => ({ ...notice, companyId: ctx.companyId })),
  );
}

/** The same for a job, which acts for no one company and wakes `deliverSms` itself. */
export function storeSmsNotices(
  db: Db,
  now: Date,
  notices: readonly { companyId: number; to: string; body: string }[],
): Promise<number[]> {
  return insertManyWithIds(
    db,
    'outbox',
    notices.map(({ companyId, to, body }) => ({
      company_id: companyId,
      channel: 'sms',
      recipient: to,
      body,
      daytime_only: true,
      created_at: now,
      next_attempt_at: now,
    })),
  );
}
