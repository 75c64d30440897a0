// Why messages are standing still, and a person's word on those that came from a backup.
import { sql } from 'kysely';
import * as api from '@shared/api/office/outbox';
import { formatNumber } from '@shared/japanese/format';
import type { Context } from '@server/core/context';
import { wake } from '@server/core/job';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { Db } from '@server/db/schema';
import { settled, tellOffice } from './deliveries';
import { deliverMail, deliverSms } from './delivery-jobs';

const SHOWN = 100;
const isHeld = sql<boolean>`status = 'waiting' and held`;

/** The server that was backed up went on sending, so what the backup shows as waiting may well have gone. */
export async function holdRestored(db: Db, now: Date): Promise<number> {
  await db
    .insertInto('restores')
    .values({ restored_at: now, last_payer_id: sql`(select coalesce(max(id), 0) from payers)` })
    .execute();
  const { numUpdatedRows } = await db
    .updateTable('outbox')
    .set({ held: true })
    .where('status', '=', 'waiting')
    .executeTakeFirst();
  return Number(numUpdatedRows);
}

/** Gives a test of whether something fell due before a restore, and so may have been sent too. */
export async function beforeRestore(db: Db): Promise<(due: Date) => boolean> {
  const { last } = await db
    .selectFrom('restores')
    .select(sql<Date | null>`max(restored_at)`.as('last'))
    .executeTakeFirstOrThrow();
  return (due) => last !== null && due <= last;
}

export const getHolds = implement(api.getHolds, async (ctx) => {
  const faults = await ctx.db.selectFrom('sender_faults').selectAll().orderBy('channel').execute();
  const held = await ctx
    .from('outbox')
    .select(['id', 'channel', 'recipient', 'created_at', sql<number>`count(*) over ()`.as('count')])
    .select(sql<string | null>`coalesce(subject, case when secret_until is null then body end)`.as('text'))
    .where(isHeld)
    .orderBy('id')
    .limit(SHOWN)
    .execute();
  const [first] = held;
  const messages = held.map((message) => ({ ...message, created_at: message.created_at.toISOString() }));
  return {
    data: {
      faults: faults
        .filter(({ channel }) => ctx.app.settings[channel])
        .map((fault) => ({ ...fault, since: fault.since.toISOString() })),
      restored: first ? { count: first.count, messages } : null,
    },
  };
});

async function decide(ctx: Context, send: boolean, shown: number): Promise<string> {
  const { numUpdatedRows } = await ctx.db
    .updateTable('outbox')
    .set(send ? { held: false, next_attempt_at: ctx.now } : settled('cancelled', ctx.now))
    .where('company_id', '=', ctx.companyId)
    .where(isHeld)
    .executeTakeFirst();
  const count = Number(numUpdatedRows);
  if (count !== shown) throw conflict('保留中の件数が変わりました。もう一度お確かめください。');
  ctx.audit({ after: { queued_count: send ? count : 0, skipped_count: send ? 0 : count } });
  await tellOffice(ctx.db, ctx.companyId);
  return `${formatNumber(count)}件`;
}

export const releaseHeld = implement(api.releaseHeld, async (ctx, { count }) => {
  for (const job of [deliverMail, deliverSms]) wake(ctx, job);
  return { message: `${await decide(ctx, true, count)}を送信します` };
});

export const discardHeld = implement(api.discardHeld, async (ctx, { count }) => ({
  message: `${await decide(ctx, false, count)}を取り消しました`,
}));
