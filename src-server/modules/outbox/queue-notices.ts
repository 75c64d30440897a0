import type { Context } from '../../core/context';
import { wake } from '../../core/job';
import { insertManyWithIds } from '../../db/bulk';
import { deliverSms } from './delivery-jobs';

/** As `queueSms`, for many at once that are sent only by day. Ask `canSms` first. Gives their ids, in order. */
export async function queueSmsNotices(
  ctx: Context,
  notices: readonly { to: string; body: string }[],
): Promise<number[]> {
  wake(ctx, deliverSms);
  return insertManyWithIds(
    ctx.db,
    'outbox',
    notices.map(({ to, body }) => ({
      company_id: ctx.companyId,
      channel: 'sms',
      recipient: to,
      body,
      daytime_only: true,
      created_at: ctx.now,
      next_attempt_at: ctx.now,
    })),
  );
}
