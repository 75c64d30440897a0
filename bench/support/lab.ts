import { sql } from 'kysely';
import { openApp } from '@server/core/app';
import { readSettings } from '@server/core/settings';
import type { Db } from '@server/db/schema';
import { createDatabase, startCluster } from '@server/testing/postgres-cluster';
import { addOperator } from './operator';

export interface Lab {
  emptyDatabase: () => Promise<string>;
  /** A fresh copy of a company with a month to close, so that every run meets the same tables and indexes. */
  operator: (contracts: number) => Promise<string>;
  close: () => void;
}

/** What docs/running/operations.md advises for a large company. PostgreSQL's own defaults suit a far smaller machine. */
const SETTINGS = ['shared_buffers=2GB', 'max_wal_size=8GB', 'work_mem=32MB', 'random_page_cost=1.1'];

export async function withDb<T>(url: string, work: (db: Db) => Promise<T>): Promise<T> {
  const { database } = await openApp(readSettings({ DATABASE_URL: url }));
  try {
    return await work(database.db);
  } finally {
    await database.close();
  }
}

export async function openLab(): Promise<Lab> {
  const cluster = await startCluster({ durable: true, settings: SETTINGS });
  if (!cluster) throw new Error('The benchmark needs PostgreSQL installed (initdb and pg_ctl).');
  const emptyDatabase = (): Promise<string> => createDatabase(cluster.url);
  const templates = new Map<number, string>();
  return {
    emptyDatabase,
    async operator(contracts) {
      let template = templates.get(contracts);
      if (template === undefined) {
        templates.set(contracts, (template = await emptyDatabase()));
        await withDb(template, (db) => addOperator(db, contracts));
      }
      const copy = await createDatabase(cluster.url, new URL(template).pathname.slice(1));
      await withDb(copy, (db) => sql`checkpoint`.execute(db));
      return copy;
    },
    close: () => cluster.stop(),
  };
}
