// Head office's figures come from `tallies`, which triggers keep, so they cost the same for a company of any size.
import { sql } from 'kysely';
import { MONTHS_SHOWN, type Dashboard } from '@shared/api/reports/reports';
import { sum } from '@shared/kit/collections';
import { Age } from '@shared/enums/arrears';
import { DebitRequestStatus } from '@shared/enums/debits';
import {
  addDays,
  addMonths,
  firstDayOf,
  monthOf,
  monthsBetween,
  type IsoDate,
  type Month,
} from '@shared/japanese/calendar';
import type { View } from '@shared/screens/screens';
import type { Context } from '../../core/context';
import type { Figure } from '../../db/tables/tallies';
import { loadBillingTerms } from '@server/modules/office/company/billing-terms';

const FACILITIES_SHOWN = 6;

/** The first and the last day past due of each age. */
const AGES = [
  [Age.upTo30, 1, 30],
  [Age.upTo60, 31, 60],
  [Age.upTo90, 61, 90],
  [Age.over90, 91, null],
] as const;

const amount = sql<number>`coalesce(sum(amount), 0)::bigint`;

export async function companyFigures(
  ctx: Context,
  months: readonly Month[],
): Promise<Omit<Dashboard, 'waiting'>> {
  const { today } = ctx;
  const tallies = await ctx
    .from('tallies')
    .select(['figure', 'billed_to', 'day', amount.as('amount')])
    .groupBy(['figure', 'billed_to', 'day'])
    .execute();
  const total = (figure: Figure, from: IsoDate | null, to: IsoDate, view: View | null = null): number =>
    sum(tallies, (row) =>
      row.figure === figure && row.billed_to === view && row.day >= (from ?? row.day) && row.day <= to
        ? row.amount
        : 0,
    );
  const byView = (figure: Figure, shown: readonly Month[]): (Record<View, number> & { month: Month })[] =>
    shown.map((month) => {
      const day = firstDayOf(month);
      return {
        month,
        corporate: total(figure, day, day, 'corporate'),
        individual: total(figure, day, day, 'individual'),
      };
    });

  const { closed } = await loadBillingTerms(ctx);
  const next = closed ? addMonths(closed.last, 1) : addMonths(monthOf(today), -1);
  const closedMonths = closed ? monthsBetween(closed.first, closed.last).slice(-MONTHS_SHOWN) : [];
  const yesterday = addDays(today, -1);
  const unanswered = await ctx
    .from('debit_requests')
    .select('id')
    .where('status', '=', DebitRequestStatus.out)
    .where('debit_on', '<', addDays(today, -7))
    .execute();
  return {
    running: total('running', null, today),
    use: months.map((month) => ({ month, contracts: total('in_use', null, firstDayOf(month)) })),
    places: await busiestFacilities(ctx),
    books: {
      month_to_close: next < monthOf(today) ? next : null,
      overdue: { count: total('debtors', null, yesterday), amount: total('owed', null, yesterday) },
      debit_results: unanswered.length,
      ageing: AGES.map(([age, first, last]) => ({
        age,
        amount: total('owed', last && addDays(today, -last), addDays(today, -first)),
      })),
      billed: byView('billed', closedMonths),
      unpaid: byView('unpaid', closedMonths),
      collected: byView('collected', months),
    },
  };
}

function busiestFacilities(ctx: Context): Promise<Dashboard['places']> {
  const busiest = ctx
    .from('tallies')
    .select(['customer_id', amount.as('running')])
    .where('figure', '=', 'running')
    .where('day', '<=', ctx.today)
    .groupBy('customer_id')
    .having(amount, '>', 0)
    .orderBy('running', 'desc')
    .orderBy('customer_id')
    .limit(FACILITIES_SHOWN);
  return ctx
    .from('customers')
    .innerJoin(busiest.as('busiest'), 'customer_id', 'customers.id')
    .select(['id', 'name', 'running'])
    .orderBy('running', 'desc')
    .orderBy('id')
    .execute();
}
