import fs from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { createPgConfig } from '@electric-sql/pglite/node-postgres';
import pg, { type Pool, type PoolConfig } from 'pg';
import { clusterIn, hasEmbeddedDatabase, lockFolder } from './embedded-folder';
import type { Listen } from './listen';

export interface Engine {
  poolConfig: PoolConfig;
  listenThrough: (pool: Pool) => Listen;
  stop: () => Promise<void>;
}

// PGlite starts with -F, which turns fsync off.
const DURABLE_START = [
  ...PGlite.defaultStartParams.filter((flag) => flag !== '-F'),
  '-c',
  'wal_sync_method=fsync',
];

/** PGlite's file system has no fsync of its own. This reaches into it, so a test checks that it still works. */
function passFsyncToDisk(pglite: PGlite): void {
  const { stream_ops } = pglite.Module.NODEFS as unknown as { stream_ops: Record<string, unknown> };
  stream_ops.fsync = ({ nfd }: { nfd?: number }) => {
    // A directory has no descriptor here.
    if (nfd !== undefined) fs.fsyncSync(nfd);
    return 0;
  };
}

/** A crash while a database is being made must not leave half of one where it would be opened. */
async function createCluster(cluster: string): Promise<void> {
  const draft = `${cluster}.new`;
  fs.rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  for (const entry of fs.readdirSync(draft, { recursive: true, encoding: 'utf8' })) {
    if (!fs.statSync(join(draft, entry)).isFile()) continue;
    const fd = fs.openSync(join(draft, entry), 'r+');
    fs.fsyncSync(fd);
    fs.closeSync(fd);
  }
  fs.renameSync(draft, cluster);
}

export async function startEmbedded(folder: string): Promise<Engine> {
  const unlock = lockFolder(folder);
  try {
    const cluster = clusterIn(folder);
    if (!hasEmbeddedDatabase(folder)) await createCluster(cluster);
    const pglite = await PGlite.create(cluster, { startParams: DURABLE_START });
    passFsyncToDisk(pglite);
    return {
      // There is one connection, so the pool is what makes transactions take turns.
      poolConfig: { ...(createPgConfig(pglite) as PoolConfig), max: 1, idleTimeoutMillis: 0 },
      listenThrough:
        (pool) =>
        async (channel, { heard }) => {
          await pool.query(`listen ${pg.escapeIdentifier(channel)}`);
          const stop = pglite.onNotification((from, payload) => from === channel && heard(payload));
          return () => Promise.resolve().then(stop);
        },
      async stop() {
        await pglite.close();
        unlock();
      },
    };
  } catch (error) {
    unlock();
    throw error;
  }
}
