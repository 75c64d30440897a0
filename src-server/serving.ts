import { orphansOf } from '@server/core/long-work';
import { resumeWork } from '@server/jobs/resume-work';
import type { App } from './core/app';
import type { Job } from './core/job';
import { openBackupDoor } from './db/backup/door';
import { drainerOf } from './http/drain';
import { createServer } from './http/server';
import { startJobs } from './jobs/start-jobs';
import { noteServedSite } from './modules/office/company/served-site';

export interface Serving {
  url: string;
  stop: () => Promise<void>;
}

/** Everything that a serving process runs. The caller opens and closes the database. */
export async function startServing(
  app: App,
  jobs: readonly Job[],
  notices: readonly string[] = [],
): Promise<Serving> {
  const server = await createServer(app);
  for (const notice of notices) app.log.warn(notice);
  const drain = drainerOf(server.server);
  const stopJobs = await startJobs(app, jobs, (err) => app.log.error({ err }, 'background work failed'));
  let closeDoor: (() => Promise<void>) | undefined;

  async function stop(): Promise<void> {
    app.log.info('stopping');
    drain();
    await Promise.all([server.close(), closeDoor?.()]);
    await stopJobs();
    app.log.info('stopped');
  }

  try {
    const { host, port, database } = app.settings;
    if ('folder' in database) closeDoor = await openBackupDoor(app.database.db, database.folder, app.clock);
    const url = await server.listen({ host, port });
    app.settings.publicUrl ??= url;
    await noteServedSite(app, app.settings.publicUrl);
    if ((await orphansOf(app)).length > 0) app.wakeUps.emit('wake', resumeWork.name);
    return { url, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
