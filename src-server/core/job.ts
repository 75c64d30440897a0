import type { App } from './app';
import type { PublicContext } from './context';
import { runTask, type Task } from './run';

/**
 * Background work. A job carries no data: it finds what is due in the tables, so a run that is missed,
 * repeated or made by two processes at once must do no harm. List it in `jobs/jobs.ts`.
 */
export interface Job extends Task {
  /** In Japan time. */
  cron: string;
  /** With no run finished for this long, that screen warns. */
  overdueAfterMs: number;
  /** `stopping` is raised at shutdown, for a job that can leave the rest to its next run. */
  run: (ctx: PublicContext, stopping: AbortSignal) => Promise<void>;
}

export function runJob(app: App, job: Job, stopping = new AbortController().signal): Promise<void> {
  return runTask(app, job, (ctx) => job.run(ctx, stopping));
}

/** Runs a job once the caller's work is committed, without waiting for its schedule. */
export function wake(ctx: PublicContext, job: Job): void {
  ctx.afterCommit(() => void ctx.app.wakeUps.emit('wake', job.name));
}
