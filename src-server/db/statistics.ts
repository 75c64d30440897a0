import { sql } from 'kysely';
import type { Db, Table } from './schema';

/**
 * Analyses those of the tables that the planner takes to have fewer rows than this, for work that fills them
 * in one transaction. Autovacuum cannot see those rows, and a foreign key that was planned for an empty table
 * may read all of it for each new row.
 */
export async function expectRows(db: Db, tables: readonly Table[], atLeast: number): Promise<void> {
  const { rows } = await sql<{ name: string }>`
    select relname "name" from pg_class
    where oid = any(${tables}::text[]::regclass[]) and reltuples < ${atLeast}::float8`.execute(db);
  if (rows.length > 0)
    await sql`analyze (skip_locked) ${sql.join(rows.map(({ name }) => sql.table(name)))}`.execute(db);
}

/** How far behind a table's statistics may fall before they are renewed. */
export const STALE_BY = 8;
