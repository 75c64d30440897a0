import { sql } from 'kysely';
import type { Context } from '@server/core/context';
import { takeNumbers } from '@server/modules/office/company/counters';
import { collectionOn, loadPaperSettings } from './documents/standings';
import { mayGoOtherwise } from '../ledger/standing';

/**
 * Keeps what is needed to draw the newest `count` invoices again as they stand now. Call it last, holding the books:
 * no entry of the company's is then under way, so the highest ids part what came before from what comes after.
 */
export async function keepAsIssued(ctx: Context, count: number): Promise<void> {
  if (count === 0) return;
  const { db, companyId } = ctx;
  const last = (await takeNumbers(ctx, 'invoices', 0)) - 1;
  const first = last - count + 1;
  await db
    .insertInto('invoice_issues')
    .values({
      company_id: companyId,
      first_number: first,
      last_number: last,
      issued_at: ctx.now,
      last_entry_id: sql`(select coalesce(max(id), 0) from ledger_entries)`,
      last_allocation_id: sql`(select coalesce(max(id), 0) from allocations)`,
      settings: await loadPaperSettings(ctx),
    })
    .execute();

  const issued = ctx
    .from('invoices')
    .select(['company_id', 'id', 'payment_type'])
    .select(collectionOn(ctx.today))
    .where((eb) => eb.between('number', first, last))
    .$if(count > 1, (query) => query.where(mayGoOtherwise));
  await sql`
    with issued as materialized ${issued}
    insert into issued_methods (company_id, invoice_id, wanted, debit_on, debit_failure, card_on)
    select company_id, id, wanted, debit_on, debit_failure, card_on from issued
    where wanted <> payment_type or debit_on is not null or debit_failure is not null or card_on is not null`.execute(
    db,
  );
}
