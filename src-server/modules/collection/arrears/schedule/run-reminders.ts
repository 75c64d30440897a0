import { sql } from 'kysely';
import { ReminderChannel } from '@shared/enums/arrears';
import { addDays, timeInJapan } from '@shared/japanese/calendar';
import { chunks } from '@shared/kit/collections';
import { SMS_HOURS } from '@shared/wording/notice-text';
import { systemActor } from '@server/core/actor';
import { runAs } from '@server/core/as-visitor';
import { BATCH_SIZE } from '@server/core/batches';
import type { Context } from '@server/core/context';
import { HOUR_MS } from '@server/core/durations';
import type { Job } from '@server/core/job';
import type { PayerId } from '@server/db/known';
import { tellOffice } from '@server/modules/office/outbox/deliveries';
import { withdrawing } from '@server/modules/office/outbox/queue-notices';
import { isBankDay } from '../../debits/bank-days';
import { isInArrears } from '../debts';
import { isOnHold, isOvertaken } from '../record-queries';
import type { KnownLines } from '../unmatched-money';
import { duePayers, nextSendingDay, planBatch, sendBatch } from './batches';
import { runningSchedule } from './settings';

/** An hour is left for the last messages to go before night. */
const SEND_UNTIL = '19:00';
/** The outbox is given no more than goes by the run after next. The rest keep their place in the batch. */
const BACKLOG_MINUTES = 10;
const MAIL_BACKLOG = 2_000;

type Batch = <T>(work: (ctx: Context) => Promise<T>) => Promise<T>;

export const runReminders: Job = {
  name: 'run-reminders',
  title: '自動督促',
  cron: '*/5 * * * *',
  overdueAfterMs: 2 * HOUR_MS,
  transaction: 'none',
  async run({ app, db }, stopping) {
    const companies = await db
      .selectFrom('reminder_schedules')
      .select('company_id')
      .where('enabled', '=', true)
      .execute();
    const failures: unknown[] = [];
    for (const { company_id } of companies) {
      const actor = systemActor(company_id, '自動督促');
      const batch: Batch = (work) =>
        runAs(app, actor, { name: 'reminders.run', title: '督促を自動で送付' }, work);
      // One company's fault must not hold up the rest.
      await runCompany(batch, stopping).catch((error: unknown) => failures.push(error));
    }
    if (failures.length > 0) throw failures[0];
  },
};

/** A payer who is reminded can pay at a bank and ring the office. */
function isOfficeTime({ now, today }: Context): boolean {
  return isBankDay(today) && timeInJapan(now) >= SMS_HOURS.from && timeInJapan(now) < SEND_UNTIL;
}

async function runCompany(batch: Batch, stopping: AbortSignal): Promise<void> {
  await batch(withdrawOvertaken);
  if (!(await batch(runningSchedule))) return;
  const known: KnownLines = new Map();

  for (const channel of [ReminderChannel.sms, ReminderChannel.mail]) {
    const due = await batch(async (ctx) =>
      (await duePayers(ctx, channel)).slice(0, await roomFor(ctx, channel)),
    );
    for (const payerIds of chunks(due, BATCH_SIZE)) {
      if (stopping.aborted) return;
      await batch(async (ctx) => isOfficeTime(ctx) && sendBatch(ctx, payerIds, channel, known));
    }
  }

  const planning = await batch(toPlan);
  if (!planning) return;
  for (const payerIds of chunks(planning.payerIds, BATCH_SIZE)) {
    if (stopping.aborted) return;
    await batch((ctx) => planBatch(ctx, payerIds, planning.sendOn, known));
  }
  await batch(async ({ db, companyId, today }) => {
    await db
      .updateTable('reminder_schedules')
      .set({ planned_on: today })
      .where('company_id', '=', companyId)
      // If it was saved meanwhile, the next run starts again.
      .where('version', '=', planning.version)
      .execute();
    await tellOffice(db, companyId);
  });
}

/** While a provider is down its messages stay in the outbox, and so no more are made. */
async function roomFor({ app, db }: Context, channel: 'sms' | 'mail'): Promise<number> {
  const { waiting } = await db
    .selectFrom('outbox')
    .select(sql<number>`count(*)`.as('waiting'))
    .where(sql<boolean>`status = 'waiting' and not held`)
    .where('channel', '=', channel)
    .executeTakeFirstOrThrow();
  const fault = await db
    .selectFrom('sender_faults')
    .select('channel')
    .where('channel', '=', channel)
    .executeTakeFirst();
  // Only a message that is tried can show that a refused sender has been mended.
  const most = fault ? 1 : channel === 'sms' ? app.settings.smsPerMinute * BACKLOG_MINUTES : MAIL_BACKLOG;
  return app.settings.demo ? most : Math.max(0, most - waiting);
}

/** Once each banking day, and at once after a change of settings. */
async function toPlan(
  ctx: Context,
): Promise<{ payerIds: PayerId[]; sendOn: string; version: number } | null> {
  const { planned_on, version } = await ctx.from('reminder_schedules').selectAll().executeTakeFirstOrThrow();
  if (planned_on !== null && (planned_on === ctx.today || !isOfficeTime(ctx))) return null;
  const sendOn = nextSendingDay(ctx.now);
  const payers = await ctx
    .from('open_items')
    .select('payer_id')
    .where(isInArrears({ ...ctx, today: sendOn }))
    .union(ctx.from('reminder_queue').select('payer_id'))
    .orderBy('payer_id')
    .execute();
  return { payerIds: payers.map(({ payer_id }) => payer_id), sendOn, version };
}

/** A message may wait for hours for its provider, and a payment or a hold meanwhile stops it. */
async function withdrawOvertaken(ctx: Context): Promise<void> {
  const overtaken = ctx
    .from('reminders')
    .innerJoin('outbox', 'outbox.id', 'outbox_id')
    .select('outbox_id')
    .where('sent_on', '>=', addDays(ctx.today, -1))
    .where(sql<boolean>`case when status = 'waiting' and not held
      then ${isOvertaken} or ${isOnHold(ctx, 'reminders.payer_id')} else false end`);
  await withdrawing(overtaken, ctx.now).execute(ctx.db);
}
