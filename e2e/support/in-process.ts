// The server inside a test's worker, where its code stays loaded and warm. The global set-up bundles this file.
import { openApp } from '@server/core/app';
import { readSettings } from '@server/core/settings';
import { seedDemo } from '@server/demo/seed-demo';
import { jobs } from '@server/jobs/jobs';
import { startServing } from '@server/serving';

export async function serve(env, { demo = false, clock }) {
  const app = await openApp({ ...readSettings({ PORT: '0', ...env }), demo }, clock);
  const serving = await startServing(app, jobs);
  return {
    url: serving.url,
    db: app.database.db,
    stop: () => serving.stop().finally(app.database.close),
  };
}

export async function seed(env) {
  const app = await openApp({ ...readSettings(env), demo: true });
  await seedDemo(app).finally(app.database.close);
}
