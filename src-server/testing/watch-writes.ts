import { sql } from 'kysely';

/** Notes which tables are written from now on, and can put them back as they are now, in milliseconds. */
export async function watchWrites(db) {
  const { rows: tables } = await sql`
    select relname "name", (select string_agg(quote_ident(attname), ', ') from pg_attribute
      where attrelid = pg_class.oid and attnum > 0 and attgenerated = '' and not attisdropped) "columns"
    from pg_class where relkind = 'r' and relnamespace = 'public'::regnamespace`.execute(db);
  const script = (statements) => sql.raw(statements.join(';')).execute(db);

  await script([
    'create schema kept',
    'create unlogged table kept.written (name text)',
    `create function kept.note() returns trigger language plpgsql as
      $$ begin insert into kept.written values (tg_table_name); return null; end $$`,
    ...tables.flatMap(({ name }) => [
      `create table kept.${name} as table public.${name}`,
      `create trigger watch after insert or update or delete on public.${name} for each row execute function kept.note()`,
    ]),
  ]);

  /** Undoes all that was written, and names the tables. */
  return async function rewind() {
    const { rows } = await sql`delete from kept.written returning name`.execute(db);
    const written = tables.filter(({ name }) => rows.some((row) => row.name === name));
    if (written.length > 0) {
      await script([
        // As a replica, so that no trigger or foreign key stands in the way.
        'set local session_replication_role = replica',
        ...written.flatMap(({ name, columns }) => [
          `delete from public.${name}`,
          `insert into public.${name} (${columns}) overriding system value select ${columns} from kept.${name}`,
        ]),
      ]);
    }
    return written.map(({ name }) => name);
  };
}
