import { sql, type SqlBool, type Updateable } from 'kysely';
import type { IdOf, Row, Schema } from '../db/schema';
import type { Context } from './context';
import { invalid, notFound, stale } from './refusal';
import type { OwnedTable, Scoped } from './scope';

export type TableWith<Column extends string> = {
  [T in OwnedTable]: Column extends keyof Schema[T] ? T : never;
}[OwnedTable];

function byId<T extends TableWith<'id'>>(ctx: Context, table: T, id: number): Scoped<T> {
  return ctx.from(table).where(sql<SqlBool>`${sql.table(table)}.id = ${id}`);
}

async function rowOf<T extends OwnedTable>(query: Scoped<T>, otherwise: () => Error): Promise<Row<T>> {
  const row: unknown = await query.selectAll().executeTakeFirstOrThrow(otherwise);
  return row as Row<T>;
}

/** The row, if the actor may see it. */
export function find<T extends TableWith<'id'>>(ctx: Context, table: T, id: number): Promise<Row<T>> {
  return rowOf(byId(ctx, table, id), notFound);
}

/** As `find`, for a reference picked in a form: the refusal goes to its field. */
export function findPicked<T extends TableWith<'id'>>(
  ctx: Context,
  table: T,
  id: number,
  field: string,
): Promise<Row<T>> {
  return rowOf(byId(ctx, table, id), () => invalid(field, '選択したデータが見つかりません'));
}

/** As `findPicked`, for a reference that may be left empty and of which only the id is wanted. */
export async function pickedId<T extends TableWith<'id'>>(
  ctx: Context,
  table: T,
  id: number | null,
  field: string,
): Promise<IdOf<T> | null> {
  return id === null ? null : (Reflect.get(await findPicked(ctx, table, id, field), 'id') as IdOf<T>);
}

/**
 * As `find`, and holds the row until the transaction ends. Given the version that the caller read,
 * it refuses if someone has saved since.
 */
export async function findToChange<T extends TableWith<'id'> & TableWith<'version'>>(
  ctx: Context,
  table: T,
  id: number,
  version: number | null,
): Promise<Row<T>> {
  // A plain FOR UPDATE would wait for a running close, which only refers to the row.
  const row = await rowOf(byId(ctx, table, id).forNoKeyUpdate(), notFound);
  if (version !== null && Reflect.get(row, 'version') !== version) throw stale();
  return row;
}

/** The fields that `values` would change, as they are and as they would be. */
export function differences(row: object, values: object): { before: object; after: object } {
  const changed = Object.entries(values).filter(
    ([field, value]) => value !== undefined && Reflect.get(row, field) !== value,
  );
  return {
    before: Object.fromEntries(changed.map(([field]) => [field, Reflect.get(row, field) as unknown])),
    after: Object.fromEntries(changed),
  };
}

/** Saves over a row from `findToChange` and moves its version on. */
export async function saveChanges<T extends TableWith<'version'>>(
  { db }: Context,
  table: T,
  id: IdOf<T>,
  values: Updateable<Schema[T]>,
): Promise<void> {
  const changes = Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([column, value]) => sql`${sql.ref(column)} = ${value}`);
  await sql`
    update ${sql.table(table)} set ${sql.join([...changes, sql`version = version + 1`])} where id = ${id}
  `.execute(db);
}
