import { sql } from 'kysely';
import * as api from '@shared/api/collection/reminder-schedule';
import { ReminderChannel } from '@shared/enums/arrears';
import { wake } from '@server/core/job';
import { differences } from '@server/core/records';
import { invalid, stale } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { runReminders } from './run-reminders';
import { isStoppedByRestore, loadSchedule } from './settings';

export const getSchedule = implement(api.getSchedule, async (ctx) => ({ data: await loadSchedule(ctx) }));

function checkStages({ stages, days_to_pay, repeat_days }: api.Schedule): void {
  const tooSoon = `お支払いまでの日数（${days_to_pay}日）より長くしてください`;
  for (const [index, { name, after_days }] of stages.entries()) {
    if (index > 0 && after_days <= days_to_pay) throw invalid(`stages.${index}.after_days`, tooSoon);
    if (stages.findIndex((other) => other.name === name) < index)
      throw invalid(`stages.${index}.name`, 'ほかの段階と同じ名前です');
  }
  if (repeat_days <= days_to_pay) throw invalid('repeat_days', tooSoon);
}

function inLog({ stages, ...schedule }: api.Schedule): object {
  return {
    reminders_enabled: schedule.enabled,
    reminder_stages: stages
      .map(
        ({ name, after_days, channel, title, letter, sms }) =>
          `${name}（${after_days}日後・${ReminderChannel.labelOf(channel)}）${title}\n${letter}\n${sms}`,
      )
      .join('\n\n'),
    days_to_pay: schedule.days_to_pay,
    repeat_days: schedule.repeat_days,
    reminder_repeats: schedule.repeats,
    reminder_min_amount: schedule.min_amount,
    waits_for_files: schedule.waits_for_files,
  };
}

export const saveSchedule = implement(api.saveSchedule, async (ctx, schedule) => {
  checkStages(schedule);
  const before = await loadSchedule(ctx);
  if (before.version !== schedule.version) throw stale();
  const startsAfresh = !schedule.enabled || (await isStoppedByRestore(ctx));
  const values = {
    ...schedule,
    stages: sql<api.Stage[]>`${JSON.stringify(schedule.stages)}::text::jsonb`,
    version: schedule.version + 1,
    saved_at: ctx.now,
    planned_on: null,
  };
  const data = await ctx.db
    .insertInto('reminder_schedules')
    .values({ ...values, company_id: ctx.companyId })
    .onConflict((existing) =>
      existing
        .column('company_id')
        .doUpdateSet(values)
        .where('reminder_schedules.version', '=', schedule.version),
    )
    .returningAll()
    .executeTakeFirstOrThrow(stale);
  if (startsAfresh)
    await ctx.db.deleteFrom('reminder_queue').where('company_id', '=', ctx.companyId).execute();
  ctx.audit(differences(inLog(before), inLog(schedule)));
  if (schedule.enabled) wake(ctx, runReminders);
  return { data };
});
