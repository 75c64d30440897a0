import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import pg from 'pg';
import { scratchRoot } from './scratch-root';

const DEBIAN_HOME = '/usr/lib/postgresql';

function findPrograms() {
  const debian = existsSync(DEBIAN_HOME)
    ? readdirSync(DEBIAN_HOME).map((version) => join(DEBIAN_HOME, version, 'bin'))
    : [];
  const folders = [...(process.env.PATH ?? '').split(delimiter), ...debian];
  return folders.find((folder) =>
    ['initdb', 'pg_ctl', 'postgres'].every((name) => existsSync(join(folder, name))),
  );
}

export function freePort(): Promise<number> {
  return new Promise((resolve) => {
    const probe = createServer().listen(0, '127.0.0.1', () => {
      const { port } = probe.address() as { port: number };
      probe.close(() => resolve(port));
    });
  });
}

/** PostgreSQL refuses to run as root. */
function unprivileged(): { uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return {};
  const idOf = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: idOf('-u'), gid: idOf('-g') };
}

/** Starts a PostgreSQL server of our own on loopback. Null where none is installed. */
export async function startCluster({ durable = false, settings = [] as string[] } = {}) {
  const programs = findPrograms();
  if (!programs) return null;

  const user = unprivileged();
  const folder = mkdtempSync(join(durable ? tmpdir() : scratchRoot(), 'hiyori-pg-'));
  if (user.uid !== undefined && user.gid !== undefined) chownSync(folder, user.uid, user.gid);
  const data = join(folder, 'data');
  const exec = (name: string, ...args: string[]) =>
    execFileSync(join(programs, name), ['-D', data, ...args], { ...user, cwd: folder, stdio: 'pipe' });

  const port = await freePort();
  exec('initdb', '-U', 'hiyori', '-A', 'trust', '-E', 'UTF8', '--locale=C', '--no-sync');
  const options = [
    `-p ${port} -h 127.0.0.1 -k ${folder}`,
    `fsync=${durable ? 'on' : 'off'}`,
    ...settings,
  ].join(' -c ');
  const start = () => void exec('pg_ctl', 'start', '-w', '-l', join(folder, 'log'), '-o', options);
  const crash = () => void exec('pg_ctl', 'stop', '-m', 'immediate');
  start();
  return {
    url: `postgres://hiyori@127.0.0.1:${port}`,
    crash,
    start,
    stop() {
      crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** The server that a whole run of tests shares. Its many small databases live for seconds and need no upkeep. */
export async function startSharedCluster() {
  const settings = ['autovacuum=off', 'wal_level=minimal', 'max_wal_senders=0', 'full_page_writes=off'];
  const cluster = await startCluster({ settings });
  if (cluster) return cluster;
  if (process.env.CI) throw new Error('CI must run the PostgreSQL server suites, but initdb was not found.');
  console.warn('PostgreSQL is not installed, so the suites that need a server are skipped.');
  return null;
}

/** Makes an empty database in a cluster, and returns its URL. */
export async function createDatabase(clusterUrl: string, template = 'template0'): Promise<string> {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  const client = new pg.Client(`${clusterUrl}/postgres`);
  await client.connect();
  await client.query(`create database ${name} template ${template}`);
  await client.end();
  return `${clusterUrl}/${name}`;
}
