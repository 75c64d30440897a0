import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { sql } from 'kysely';
import { appliedMigrations } from '../migrate';
import type { Db } from '../schema';
import { storedTables } from './catalog';
import { FORMAT, type Header, type Heading, type Trailer } from './format';

const ROWS_A_FETCH = 2_000;
/** A row that holds a file may be tens of megabytes. */
const FILES_A_FETCH = 1;

const lineOf = (mark: Header | Heading | Trailer): string => `${JSON.stringify(mark)}\n`;

/** Writes the whole database as it is at one moment. Others may go on working. */
export async function dump(db: Db, now: Date, destination: Writable): Promise<void> {
  await db
    .transaction()
    .setIsolationLevel('repeatable read')
    .setAccessMode('read only')
    .execute((trx) => pipeline(linesOf(trx, now), createGzip({ level: 3 }), destination));
}

async function* linesOf(db: Db, now: Date): AsyncGenerator<string> {
  yield lineOf({ ...FORMAT, made_at: now.toISOString(), migrations: await appliedMigrations(db) });
  let count = 0;
  for (const { name, columns } of await storedTables(db)) {
    yield lineOf({ table: name, columns: columns.map((column) => column.name) });
    const values = sql.join(columns.map((column) => sql`${sql.id(column.name)}::text`));
    const size = columns.some(({ type }) => type === 'bytea') ? FILES_A_FETCH : ROWS_A_FETCH;
    await sql`declare dump no scroll cursor for
      select to_json(array[${values}])::text line from ${sql.id(name)}`.execute(db);
    for (;;) {
      const { rows } = await sql<{ line: string }>`fetch ${sql.lit(size)} from dump`.execute(db);
      if (rows.length === 0) break;
      count += rows.length;
      yield rows.map(({ line }) => `${line}\n`).join('');
    }
    await sql`close dump`.execute(db);
  }
  // Sequences are outside any snapshot. Read last, they are past every id above.
  const { rows } = await sql<{ name: string; value: string }>`
    select sequencename "name", last_value::text "value" from pg_sequences
    where schemaname = current_schema() and last_value is not null order by 1`.execute(db);
  yield lineOf({ rows: count, sequences: Object.fromEntries(rows.map(({ name, value }) => [name, value])) });
}
