import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { sql } from 'kysely';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { describeOnBoth, describeOnServer, newDatabase } from '../testing/databases';
import { openDatabase } from './database';
import { DatabaseUnavailable } from './errors';
import { migrate } from './migrate';

async function opened(location) {
  const database = await openDatabase(location);
  onTestFinished(() => database.close());
  return database.db;
}

describe('the embedded database', () => {
  let location;
  beforeAll(async () => {
    location = await newDatabase('embedded');
  });

  it('refuses a second opener, until the first is killed, and keeps what that one committed', async () => {
    const holder = `
      const { openDatabase } = await import(${JSON.stringify(new URL('database.ts', import.meta.url))});
      const { pool } = await openDatabase(${JSON.stringify(location)});
      await pool.query('create table kept as select 1 one');
      process.on('message', () => {}).send('open');`;
    const child = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', holder], {
      stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    const exited = once(child, 'exit');
    expect((await Promise.race([once(child, 'message'), exited]))[0]).toBe('open');

    const refusal = await openDatabase(location).catch((error) => error);
    expect(refusal).toBeInstanceOf(DatabaseUnavailable);
    expect(refusal.message).toContain('別の hiyori が使用中です');

    child.kill('SIGKILL');
    await exited;
    expect((await sql`select * from kept`.execute(await opened(location))).rows).toEqual([{ one: 1 }]);
  });

  it('syncs the write-ahead log to disk before a commit returns', async () => {
    const db = await opened(location);
    await sql`create table synced (n integer)`.execute(db);
    const [synced, fsync] = [[], fs.fsyncSync];
    const spy = vi.spyOn(fs, 'fsyncSync').mockImplementation((fd) => {
      synced.push(fs.fstatSync(fd).ino);
      fsync(fd);
    });
    onTestFinished(() => spy.mockRestore());

    await sql`insert into synced values (1)`.execute(db);
    const { rows } = await sql`select pg_walfile_name(pg_current_wal_lsn()) name`.execute(db);
    expect(synced).toContain(fs.statSync(`${location.folder}/postgres/pg_wal/${rows[0].name}`).ino);
  });
});

const MIGRATIONS = fs
  .readdirSync(new URL('migrations', import.meta.url))
  .map((file) => file.replace('.ts', ''))
  .sort();
const applied = async (db) =>
  (await sql`select name from migrations order by name`.execute(db)).rows.map(({ name }) => name);

describeOnBoth('migrations', (kind) => {
  it('all run on an empty database, and only once', async () => {
    const db = await opened(await newDatabase(kind));
    await migrate(db);
    await db.insertInto('companies').values({ name: '運営' }).execute();
    await migrate(db);
    expect(await applied(db)).toEqual(MIGRATIONS);
    expect(await db.selectFrom('companies').select('name').execute()).toEqual([{ name: '運営' }]);
  });
});

describeOnServer('migrations', (kind) => {
  it('can be started by two processes at once', async () => {
    const location = await newDatabase(kind);
    const [first, second] = [await opened(location), await opened(location)];
    await Promise.all([migrate(first), migrate(second)]);
    expect(await applied(first)).toEqual(MIGRATIONS);
  });
});
