import { EventEmitter } from 'node:events';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { dependencies } from '../../package.json';
import { openDatabase } from '../db/database';
import { startEmbedded } from '../db/embedded';
import { hasEmbeddedDatabase } from '../db/embedded-folder';
import { migrate } from '../db/migrate';
import { startJobs } from '../jobs/start-jobs';
import { createDatabase, startSharedCluster } from './postgres-cluster';
import { scratchRoot } from './scratch-root';

/** Gives a database the schema and the job queue's tables, once for all the suites that copy it. */
async function prepare(location) {
  const database = await openDatabase(location);
  await migrate(database.db);
  const stop = await startJobs({ database, wakeUps: new EventEmitter() }, [], console.error);
  await stop();
  await database.close();
}

export default async function setUp(project) {
  const cluster = await startSharedCluster();
  const scratch = mkdtempSync(join(scratchRoot(), 'hiyori-test-'));
  // Making an embedded database takes five seconds, so an empty one is kept for later runs to copy.
  const emptyFolder = resolve('node_modules/.cache', `pglite-${dependencies['@electric-sql/pglite']}`);
  if (!hasEmbeddedDatabase(emptyFolder)) await (await startEmbedded(emptyFolder)).stop();
  const readyFolder = join(scratch, 'ready');
  cpSync(emptyFolder, readyFolder, { recursive: true });
  const readyUrl = cluster && (await createDatabase(cluster.url));
  await Promise.all([prepare({ folder: readyFolder }), readyUrl && prepare({ url: readyUrl })]);
  project.provide('ready', { folder: readyFolder, template: readyUrl?.split('/').at(-1) });
  project.provide('emptyFolder', emptyFolder);
  project.provide('clusterUrl', cluster?.url ?? null);
  project.provide('scratch', scratch);

  return () => {
    cluster?.stop();
    rmSync(scratch, { recursive: true, force: true });
  };
}
