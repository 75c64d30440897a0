import { sql } from 'kysely';
import { MailState } from '@shared/enums/mailing';
import type { Month } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import { mailState } from './mail-state';

/**
 * Puts the month's invoices that wait for paper into new files, and gives each file's count. No invoice leaves
 * the database. A file ends early rather than split an envelope, and is larger only if one envelope is.
 */
export async function divideIntoFiles(ctx: Context, month: Month, size: number): Promise<number[]> {
  const { db, companyId, today } = ctx;
  await sql`create temporary table pile (
    position integer primary key, invoice_id integer, postal_code text,
    envelope integer, envelope_start integer, envelope_end integer) on commit drop`.execute(db);
  await sql`
    insert into pile
    select row_number() over (order by recipient_postal_code, address, name, number), id, recipient_postal_code,
      dense_rank() over addressee, rank() over addressee, count(*) over addressee
    from (
      select id, number, recipient_postal_code, recipient_address collate "C" address, recipient_name collate "C" "name"
      from invoices where company_id = ${companyId} and month = ${month} and ${mailState(ctx)} = ${MailState.toPrint}
    ) waiting
    window addressee as (order by recipient_postal_code, address, name)`.execute(db);

  // Each file looks at the first invoice that does not fit, and the next file starts where its envelope does.
  const { rows } = await sql<{ start: number }>`
    with recursive files (start) as (
      select position from pile where position = 1
      union all
      select (select case when envelope_start > start then envelope_start else envelope_end + 1 end
        from pile where position = start + ${size}::integer)
      from files where start is not null)
    select start from files where start <= (select max(position) from pile) order by start`.execute(db);
  if (rows.length === 0) return [];
  await sql`update print_items set outdated = true where not skipped and invoice_id in (select invoice_id from pile)`.execute(
    db,
  );

  const last = await ctx
    .from('print_files')
    .select(['number', 'run'])
    .where('month', '=', month)
    .orderBy('number', 'desc')
    .limit(1)
    .executeTakeFirst();
  const fileNumber = sql`${last?.number ?? 0}::integer + width_bucket(position, ${rows.map(({ start }) => start)}::integer[])`;
  const made = await sql<{ invoice_count: number }>`
    with placed as (select *, ${fileNumber} number from pile),
    files as (
      insert into print_files (
        company_id, month, number, run, invoice_count, envelope_count, first_postal_code, last_postal_code, planned_on)
      select ${companyId}::integer, ${month}::text, number, ${(last?.run ?? 0) + 1}::integer,
        count(*), max(envelope) - min(envelope) + 1, min(postal_code), max(postal_code), ${today}::date
      from placed group by number order by number
      returning company_id, id, number, invoice_count),
    items as (
      insert into print_items (company_id, file_id, position, envelope, invoice_id)
      select company_id, id, position, envelope, invoice_id from placed join files using (number))
    select invoice_count from files`.execute(db);
  return made.rows.map(({ invoice_count }) => invoice_count);
}
