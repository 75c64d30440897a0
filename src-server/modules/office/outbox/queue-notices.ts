// Messages that nobody is waiting for. As SMS they go only by day, and each is given up once it is stale.
import { sql, type Expression, type RawBuilder } from 'kysely';
import { groupBy, present } from '@shared/kit/collections';
import type { Context } from '@server/core/context';
import { after } from '@server/core/durations';
import { wake } from '@server/core/job';
import { insertManyWithIds } from '@server/db/bulk';
import type { Db, Row } from '@server/db/schema';
import { LIFETIME_MS } from './deliveries';
import { deliverMail, deliverSms } from './delivery-jobs';

type Channel = Row<'outbox'>['channel'];

interface Notice {
  to: string;
  subject?: string | null;
  /** It must name no facility or ward. */
  body: string;
  /** If that is sooner than a week. */
  sendUntil?: Date;
  /** It fell due before a restore. */
  held?: boolean;
}

/** Ask `canSms` or `canMail` first. Gives their ids, in order. */
export function queueNotices(ctx: Context, channel: Channel, notices: readonly Notice[]): Promise<number[]> {
  wake(ctx, channel === 'sms' ? deliverSms : deliverMail);
  return storeNotices(
    ctx.db,
    ctx.now,
    channel,
    notices.map((notice) => ({ ...notice, companyId: ctx.companyId })),
  );
}

/** The same where each has a channel of its own. */
export async function queueToEach(
  ctx: Context,
  notices: readonly (Notice & { channel: Channel })[],
): Promise<number[]> {
  const idOf = new Map<Notice, number | undefined>();
  for (const [channel, alike] of groupBy(notices, (notice) => notice.channel)) {
    const ids = await queueNotices(ctx, channel, alike);
    for (const [index, notice] of alike.entries()) idOf.set(notice, ids[index]);
  }
  return notices.map((notice) => present(idOf.get(notice)));
}

/** The same for a job, which acts for no one company and wakes the delivery itself. */
export function storeNotices(
  db: Db,
  now: Date,
  channel: Channel,
  notices: readonly (Notice & { companyId: number })[],
): Promise<number[]> {
  const latest = after(now, LIFETIME_MS);
  return insertManyWithIds(
    db,
    'outbox',
    notices.map(({ companyId, to, subject, body, held = false, sendUntil = latest }) => ({
      ...{ company_id: companyId, channel, recipient: to, subject, body, held },
      send_until: sendUntil < latest ? sendUntil : latest,
      created_at: now,
      next_attempt_at: now,
    })),
  );
}

/** A statement that stops those still waiting and returns their ids. One that a provider is taking still goes. */
export function withdrawing(messageIds: Expression<unknown>, now: Date): RawBuilder<{ id: number }> {
  return sql`update outbox set status = 'cancelled', settled_at = ${now},
      body = case when secret_until is null then body end
    where status = 'waiting' and id in (${messageIds}) returning id`;
}
