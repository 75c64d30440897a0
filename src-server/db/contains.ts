import { sql, type Expression, type RawBuilder, type SqlBool } from 'kysely';

/** Whether a column holds the text, in either width or case. Unindexed, so it suits small tables. */
export function contains(column: string | Expression<unknown>, text: string): RawBuilder<SqlBool> {
  const value = typeof column === 'string' ? sql.ref(column) : column;
  return sql`strpos(lower(normalize(${value}, nfkc)), lower(${text.normalize('NFKC')})) > 0`;
}
