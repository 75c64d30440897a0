import { sql } from 'kysely';
import type { Db } from '@server/db/schema';
import { sum } from '@shared/kit/collections';

/** All that a close adds for each invoice. The opening balances were there before it. */
const ADDED = {
  invoices: sql`true`,
  invoice_lines: sql`true`,
  ledger_entries: sql`invoice_id is not null`,
  open_items: sql`entry_id in (select id from ledger_entries where invoice_id is not null)`,
};
const ROWS_PER_STATEMENT = 5_000;

export interface FinishedRows {
  table: string;
  count: number;
  /** Already serialised, so that the timed insert does no work in JavaScript. */
  batches: string[];
}

export async function readFinishedRows(db: Db): Promise<FinishedRows[]> {
  const finished: FinishedRows[] = [];
  for (const [table, added] of Object.entries(ADDED)) {
    const { rows } = await sql<{ batch: string; count: number }>`
      select json_agg(whole)::text batch, count(*) from (
        select to_jsonb(stored) whole, row_number() over () - 1 n from ${sql.table(table)} stored where ${added}
      ) numbered group by n / ${ROWS_PER_STATEMENT} order by min(n)`.execute(db);
    finished.push({ table, count: sum(rows, ({ count }) => count), batches: rows.map(({ batch }) => batch) });
  }
  return finished;
}

export async function insertFinishedRows(db: Db, finished: FinishedRows[]): Promise<void> {
  await db.transaction().execute(async (trx) => {
    for (const { table, batches } of finished) {
      const into = sql.table(table);
      for (const batch of batches) {
        await sql`insert into ${into} select * from json_populate_recordset(null::${into}, ${batch}::json)`.execute(
          trx,
        );
      }
    }
  });
}
