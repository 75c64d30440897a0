import PgBoss from 'pg-boss';
import type { App } from '../core/app';
import { runJob, type Job } from '../core/job';
import { bossConnection } from './boss-connection';

// Only scheduled runs wait for a poll. A job that is woken starts at once.
const POLLING_SECONDS = 10;

/** Starts a worker for each job. Returns the function that stops them and waits for the runs in hand. */
export async function startJobs(
  app: App,
  jobs: readonly Job[],
  report: (error: unknown) => void,
): Promise<() => Promise<void>> {
  const connection = bossConnection(app.database.pool);
  const boss = new PgBoss({ db: connection, cronWorkerIntervalSeconds: POLLING_SECONDS, deleteAfterDays: 1 });
  const stopping = new AbortController();
  const workers = new Map<string, string>();
  boss.on('error', (error) => {
    if (!stopping.signal.aborted) report(error);
  });

  async function runAndRecord(job: Job): Promise<void> {
    let failed = false;
    try {
      await runJob(app, job, stopping.signal);
    } catch (error) {
      failed = true;
      report(error);
    }
    const outcome = { finished_at: app.clock(), failed };
    await app.database.db
      .insertInto('job_runs')
      .values({ name: job.name, ...outcome })
      .onConflict((last) => last.column('name').doUpdateSet(outcome))
      .execute();
  }

  async function start(job: Job): Promise<void> {
    const { name, cron } = job;
    // `short` keeps at most one run waiting. The schedule is the retry.
    await boss.createQueue(name, { name, policy: 'short', retryLimit: 0 });
    await boss.schedule(name, cron, {}, { tz: 'Asia/Tokyo' });
    const worker = await boss.work(name, { pollingIntervalSeconds: POLLING_SECONDS }, () =>
      runAndRecord(job),
    );
    workers.set(name, worker);
  }

  function wake(name: string): void {
    const worker = workers.get(name);
    if (worker !== undefined) boss.send(name, {}).then(() => boss.notifyWorker(worker), report);
  }

  async function stop(): Promise<void> {
    app.wakeUps.off('wake', wake);
    stopping.abort();
    await boss.stop();
    await connection.close();
  }

  try {
    await boss.start();
    for (const job of jobs) await start(job);
  } catch (error) {
    await stop();
    throw error;
  }
  connection.tolerateFailures(report);
  app.wakeUps.on('wake', wake);
  return stop;
}
