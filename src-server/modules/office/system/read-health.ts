import { sql } from 'kysely';
import * as api from '@shared/api/office/companies';
import type { Context } from '@server/core/context';
import { after, DAY_MS } from '@server/core/durations';
import type { Job } from '@server/core/job';
import { implement, type UseCase } from '@server/core/use-case';
import type { Row } from '@server/db/schema';

type JobState = (typeof api.JOB_STATES)[number];

function stateOf(job: Job, last: Row<'job_runs'> | undefined, now: Date): JobState {
  if (!last) return 'waiting';
  if (last.failed) return 'failed';
  return after(last.finished_at, job.overdueAfterMs) < now ? 'overdue' : 'healthy';
}

async function channelOf<Channel extends 'mail' | 'sms'>(
  ctx: Context,
  channel: Channel,
): Promise<{ channel: Channel; provider: 'set' | 'unset' | 'demo'; waiting: number; failed: number }> {
  const { settings } = ctx.app;
  const counts = await ctx
    .from('outbox')
    .select([
      sql<number>`count(*) filter (where status = 'waiting')`.as('waiting'),
      sql<number>`count(*) filter (where status = 'failed')`.as('failed'),
    ])
    .where('channel', '=', channel)
    .where(
      sql<boolean>`(status = 'waiting' or status = 'failed' and settled_at > ${after(ctx.now, -7 * DAY_MS)})`,
    )
    .executeTakeFirstOrThrow();
  return { channel, provider: settings.demo ? 'demo' : settings[channel] ? 'set' : 'unset', ...counts };
}

/** Takes the jobs, which stand above the modules. */
export function systemHealthOf(jobs: readonly Job[]): UseCase {
  return implement(api.getSystemHealth, async (ctx) => {
    const runs = await ctx.db.selectFrom('job_runs').selectAll().execute();
    return {
      data: {
        database: ctx.app.database.embedded ? ('embedded' as const) : ('server' as const),
        jobs: jobs.map((job) => {
          const last = runs.find(({ name }) => name === job.name);
          const finished_at = last?.finished_at.toISOString() ?? null;
          return { title: job.title, state: stateOf(job, last, ctx.now), finished_at };
        }),
        channels: [await channelOf(ctx, 'mail'), await channelOf(ctx, 'sms')],
      },
    };
  });
}
