// Databases for the browser tests. Each is given as the environment variables that name it.
import { createHash } from 'node:crypto';
import { closeSync, cpSync, existsSync, mkdtempSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { tryLock } from 'fs-native-extensions';
import { createDatabase } from '@server/testing/postgres-cluster';
import { hiyori, inProcess } from './hiyori';
import { LOGINS, PASSWORD } from './logins';

const { HIYORI_E2E_ROOT: root, HIYORI_E2E_CLUSTER: cluster } = process.env;

export const hasServer = Boolean(cluster);

const newFolder = () => ({ HIYORI_DATA_DIR: mkdtempSync(join(root, 'data-')) });

/** A server's database is much quicker, so it is the default where there is one. */
const emptyDatabase = async (embedded = false) =>
  embedded || !hasServer ? newFolder() : { DATABASE_URL: await createDatabase(cluster) };

async function cloneOf({ DATABASE_URL, HIYORI_DATA_DIR }) {
  if (DATABASE_URL) return { DATABASE_URL: await createDatabase(cluster, DATABASE_URL.split('/').at(-1)) };
  const clone = newFolder();
  cpSync(HIYORI_DATA_DIR, clone.HIYORI_DATA_DIR, { recursive: true });
  return clone;
}

/** A copy of a database that is slow to make. One worker makes it, once for the whole run. */
async function copyOf(name, make) {
  const note = join(root, createHash('sha256').update(JSON.stringify(name)).digest('hex'));
  const lock = openSync(`${note}.lock`, 'a+');
  try {
    while (!tryLock(lock)) await setTimeout(100);
    if (!existsSync(note)) writeFileSync(note, JSON.stringify(await make()));
  } finally {
    closeSync(lock);
  }
  return cloneOf(JSON.parse(readFileSync(note, 'utf8')));
}

export const demoDatabase = () =>
  copyOf('demo', async () => {
    const database = await emptyDatabase();
    await (await inProcess()).seed(database);
    return database;
  });

const INIT = `init --company ひより商事 --email ${LOGINS[10].login} --registration-number T7123456789012`;

/** A new company, after these commands. */
export const officeDatabase = (commands = [], embedded = false) =>
  copyOf([commands, embedded], async () => {
    const database = await (commands.length > 0
      ? officeDatabase(commands.slice(0, -1), embedded)
      : emptyDatabase(embedded));
    await hiyori(commands.at(-1) ?? INIT.split(' '), { ...database, HIYORI_ADMIN_PASSWORD: PASSWORD });
    return database;
  });
