import { afterAll, beforeAll } from 'vitest';
import { openApp } from '../core/app';
import { readSettings } from '../core/settings';
import { jobs } from '../jobs/jobs';
import { startServing } from '../serving';
import { clientOf } from './client';
import { readyDatabase } from './databases';

/** A schedule that no run lasts long enough to meet. A rarer one takes the scheduler long to work out. */
export const HALF_A_DAY_AWAY = `0 ${(new Date().getUTCHours() + 9 + 12) % 24} * * *`;

/** Schedules follow the machine's clock and would write in the middle of a test, so jobs run only when woken. */
const unscheduled = jobs.map((job) => ({ ...job, cron: HALF_A_DAY_AWAY }));

/** The real server on a new database, with a clock that the test moves. */
export async function startTestServer({ kind, database, env = {} } = {}) {
  let now = new Date('2026-10-01T10:00:00+09:00');
  const settings = {
    ...readSettings({ PORT: '0', ...env }),
    database: database ?? (await readyDatabase(kind)),
  };
  const app = await openApp(settings, () => now);
  const serving = await startServing(app, unscheduled);
  return {
    app,
    db: app.database.db,
    url: serving.url,
    visitor: () => clientOf(serving.url),
    /** Takes Japan time, as `2026-11-05` or `2026-11-05 23:59`. */
    setClock(time) {
      const [date, clock = '10:00'] = time.split(' ');
      now = new Date(`${date}T${clock}+09:00`);
    },
    async stop() {
      await serving.stop();
      await app.database.close();
    },
  };
}

/** One server for a whole suite. Tests keep apart by each making a company of its own. */
export function useTestServer(options) {
  const server = {};
  beforeAll(async () => Object.assign(server, await startTestServer(options)));
  afterAll(() => server.stop?.());
  return server;
}
