import { sql } from 'kysely';
import type * as api from '@shared/api/collection/reminder-schedule';
import { SystemStatus } from '@shared/enums/office';
import { DEFAULT_STAGES } from '@shared/wording/reminders';
import type { Context } from '@server/core/context';
import { beforeRestore } from '@server/modules/office/outbox/holds';

const DEFAULTS: api.Schedule = {
  enabled: false,
  stages: DEFAULT_STAGES,
  days_to_pay: 10,
  repeat_days: 30,
  repeats: true,
  min_amount: 500,
  waits_for_files: true,
  version: 0,
};

export async function loadSchedule(ctx: Context): Promise<api.Schedule> {
  return (await ctx.from('reminder_schedules').selectAll().executeTakeFirst()) ?? DEFAULTS;
}

/** A backup lacks the payments and the reminders that came after it, so a person must say that it is safe to go on. */
export async function isStoppedByRestore(ctx: Context): Promise<boolean> {
  const saved = await ctx
    .from('reminder_schedules')
    .select('saved_at')
    .where('enabled', '=', true)
    .executeTakeFirst();
  return saved !== undefined && (await beforeRestore(ctx.db))(saved.saved_at);
}

/** The schedule if anything may go by it now. It cannot be changed until the transaction ends. */
export async function runningSchedule(ctx: Context): Promise<api.Schedule | null> {
  const schedule = await ctx
    .from('reminder_schedules')
    .selectAll()
    .where('enabled', '=', true)
    .where(
      sql<boolean>`(select system_status from companies where id = company_id) = ${SystemStatus.running}`,
    )
    .forShare()
    .executeTakeFirst();
  return schedule && !(await isStoppedByRestore(ctx)) ? schedule : null;
}
