import { sql } from 'kysely';
import { addMonths, firstDayOf, monthsBetween } from '@shared/japanese/calendar';
import { count, report, seconds, times } from '../support/figures';
import { withDb, type Lab } from '../support/lab';
import { addOperator, MONTH } from '../support/operator';
import { payInvoices } from '../support/payments';
import { timeClose } from './close';

const CONTRACTS = 10_000;

/** A year of closes and payments for people who all stay on, then late absences spread evenly over that year. */
export async function lateEntries(lab: Lab): Promise<void> {
  const database = await lab.emptyDatabase();
  await withDb(database, (db) => addOperator(db, CONTRACTS, 1));
  const firstMonth = addMonths(MONTH, -12);
  let first: number | undefined;
  for (const month of monthsBetween(firstMonth, addMonths(MONTH, -1))) {
    const { time } = await timeClose(database, month);
    first ??= time;
    await withDb(database, (db) => payInvoices(db, 98));
  }

  await withDb(database, (db) =>
    sql`insert into exclusions (company_id, contract_id, start_on, end_on, reason)
      select company_id, id, away, away + 1, 1
      from contracts, cast(${firstDayOf(firstMonth)}::date + make_interval(0, id / 100 % 12, 0, 24) as date) away
      where id % 100 = 0`.execute(db),
  );
  const { time } = await timeClose(database);
  const adjusted = await withDb(database, (db) =>
    db
      .selectFrom('invoice_lines')
      .select('contract_id')
      .distinct()
      .where('adjustment', 'is not', null)
      .execute(),
  );
  const ratio = time / (first ?? 0);
  report(
    `${count(adjusted.length)} of ${count(CONTRACTS)} contracts adjusted`,
    adjusted.length === CONTRACTS / 100,
  );
  report(`first month ${seconds(first ?? 0)}, thirteenth ${seconds(time)}, ${times(ratio)}`, ratio <= 1.5);
}
