// Tables are read from the catalogue, so one that a later migration adds cannot be forgotten.
import { sql } from 'kysely';
import type { Db } from '../schema';

export interface StoredTable {
  name: string;
  /** Without those that the database computes. */
  columns: { name: string; type: string }[];
}

/** Jobs are in a schema of their own and are left out: they carry no data, and are scheduled at each start. */
export async function storedTables(db: Db): Promise<StoredTable[]> {
  const { rows } = await sql<StoredTable>`
    select relname "name",
      json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) order by attnum) "columns"
    from pg_class join pg_attribute on attrelid = pg_class.oid
    where relnamespace = current_schema()::regnamespace and relkind = 'r' and relname <> 'migrations'
      and attnum > 0 and not attisdropped and attgenerated = ''
    group by relname order by relname`.execute(db);
  return rows;
}
