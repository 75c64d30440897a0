import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { startEmbedded } from '../db/embedded';
import { startCluster } from './postgres-cluster';
import { scratchRoot } from './scratch-root';

export default async function setUp(project) {
  const cluster = await startCluster();
  if (!cluster) {
    if (process.env.CI)
      throw new Error('CI must run the PostgreSQL server suites, but initdb was not found.');
    console.warn('PostgreSQL is not installed, so the suites that need a server are skipped.');
  }
  const scratch = mkdtempSync(join(scratchRoot(), 'hiyori-test-'));
  // Making an embedded database takes five seconds, and copying an empty one almost none.
  const emptyFolder = join(scratch, 'empty');
  await (await startEmbedded(emptyFolder)).stop();
  project.provide('emptyFolder', emptyFolder);
  project.provide('clusterUrl', cluster?.url ?? null);
  project.provide('scratch', scratch);

  return () => {
    cluster?.stop();
    rmSync(scratch, { recursive: true, force: true });
  };
}
