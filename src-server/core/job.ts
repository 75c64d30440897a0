import type { App } from './app';
import type { PublicContext } from './context';

/**
 * Background work. A job carries no data: it finds what is due in the tables, so a run that is missed,
 * repeated or made by two processes at once must do no harm. List it in `jobs/jobs.ts`.
 */
export interface Job {
  name: string;
  /** What the system control screen calls it. */
  title: string;
  /** In Japan time. */
  cron: string;
  /** With no run finished for this long, that screen warns. */
  overdueAfterMs: number;
  /** `stopping` is raised at shutdown, for a job that can leave the rest to its next run. */
  run: (app: App, stopping: AbortSignal) => Promise<void>;
}

/** Runs a job once the caller's work is committed, without waiting for its schedule. */
export function wake(ctx: PublicContext, job: Job): void {
  ctx.afterCommit(() => void ctx.app.wakeUps.emit('wake', job.name));
}
