import type { App } from './core/app';
import { drainerOf } from './http/drain';
import { createServer } from './http/server';
import { jobs } from './jobs/jobs';
import { startJobs } from './jobs/start-jobs';

export interface Serving {
  url: string;
  stop: () => Promise<void>;
}

/** Everything that a serving process runs. The caller opens and closes the database. */
export async function startServing(app: App): Promise<Serving> {
  const server = await createServer(app);
  const drain = drainerOf(server.server);
  const stopJobs = await startJobs(app, jobs, (error) =>
    // Only the stack: a database error's other fields quote the row.
    server.log.error(
      { stack: error instanceof Error ? error.stack : String(error) },
      'background work failed',
    ),
  );

  async function stop(): Promise<void> {
    drain();
    await server.close();
    await stopJobs();
  }

  try {
    const url = await server.listen({ host: app.settings.host, port: app.settings.port });
    app.settings.publicUrl ??= url;
    return { url, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
