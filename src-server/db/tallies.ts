import { sql } from 'kysely';
import { addDays, type IsoDate } from '@shared/japanese/calendar';
import type { Db } from './schema';

/** Leaves one row for each figure and day. Nobody asks who was running on a past day, so those days become one. */
export async function foldTallies(db: Db, today: IsoDate, companyId?: number): Promise<void> {
  await sql`
    with folded as (
      delete from tallies where ${companyId === undefined ? sql`true` : sql`company_id = ${companyId}`} returning *)
    insert into tallies (company_id, figure, customer_id, billed_to, day, amount)
    select company_id, figure, customer_id, billed_to,
      case figure when 'running' then greatest(day, ${addDays(today, -1)}) else day end, sum(amount)
    from folded group by 1, 2, 3, 4, 5 having sum(amount) <> 0`.execute(db);
}
