import { sql, type RawBuilder } from 'kysely';
import type { PersonId } from '@server/db/known';
import type { Db, NewRow } from '@server/db/schema';
import { REPOINTED, type PersonReference } from './person-references';

export type MergedRow = Omit<NewRow<'merged_rows'>, 'id' | 'company_id' | 'merge_id'>;

interface Found {
  id: number;
  name: string | null;
}

function columnsOf({ key = 'id', name = sql`null` }: PersonReference): RawBuilder<unknown> {
  return sql`${sql.ref(key)} as id, ${name}::text as name`;
}

/** The rows that point at a person, by reference. References with none are left out. */
export async function rowsPointingAt(
  db: Db,
  personId: PersonId,
): Promise<{ label: string; rows: Found[] }[]> {
  const groups = [];
  for (const reference of REPOINTED) {
    const { table, column, label } = reference;
    const { rows } = await sql<Found>`
      select ${columnsOf(reference)} from ${sql.table(table)} where ${sql.ref(column)} = ${personId} order by 1`.execute(
      db,
    );
    if (rows.length > 0) groups.push({ label, rows });
  }
  return groups;
}

/** Points every row at the kept person, and returns what was done to each. */
export async function repoint(db: Db, fromId: number, toId: number): Promise<MergedRow[]> {
  const done: MergedRow[] = [];
  for (const reference of REPOINTED) {
    const { table: table_name, column: column_name, label, uniqueWith, versioned } = reference;
    const [table, column] = [sql.table(table_name), sql.ref(column_name)];
    async function note(outcome: MergedRow['outcome'], statement: RawBuilder<unknown>): Promise<void> {
      const { rows } = await sql<Found>`${statement} returning ${columnsOf(reference)}`.execute(db);
      for (const { id, name } of rows)
        done.push({
          table_name,
          column_name,
          row_id: id,
          outcome,
          label: name === null ? label : `${label} ${name}`,
        });
    }

    if (uniqueWith) {
      const alike = uniqueWith.map((other) => sql`and kept.${sql.ref(other)} = ${table}.${sql.ref(other)}`);
      await note(
        'dropped',
        sql`delete from ${table} where ${column} = ${fromId} and exists (
        select from ${table} kept where kept.${column} = ${toId} ${sql.join([sql``, ...alike], sql` `)})`,
      );
    }
    const version = versioned ? sql`, version = version + 1` : sql``;
    await note('moved', sql`update ${table} set ${column} = ${toId} ${version} where ${column} = ${fromId}`);
  }
  return done;
}
