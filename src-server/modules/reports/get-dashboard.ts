import { sql, type Expression, type RawBuilder, type SqlBool } from 'kysely';
import * as api from '@shared/api/reports';
import { EntryKind, PaymentType } from '@shared/enums/billing';
import { Attention, ServiceState } from '@shared/enums/contracts';
import { addMonths, monthOf, monthsBetween, type Month } from '@shared/japanese/calendar';
import { isHeadOffice } from '../../core/actor';
import type { Context } from '../../core/context';
import { implement } from '../../core/use-case';
import { loadBillingTerms } from '../company/billing-terms';
import { inServiceState, isAccepted, NEEDS_ATTENTION, staysIn } from '../contracts/contract-conditions';

const MONTHS_SHOWN = 6;
const PLACES_SHOWN = 8;

export const getDashboard = implement(api.getDashboard, async (ctx) => {
  const thisMonth = monthOf(ctx.today);
  const months = monthsBetween(addMonths(thisMonth, 1 - MONTHS_SHOWN), thisMonth);
  const running = inServiceState(ServiceState.running, ctx.today);
  const counts = (conditions: Expression<SqlBool>[]): RawBuilder<number[]> =>
    sql<
      number[]
    >`array[${sql.join(conditions.map((condition) => sql`count(*) filter (where ${condition})::integer`))}]`;

  const counted = await ctx
    .from('contracts')
    .select([
      counts(Attention.options.map(({ value }) => NEEDS_ATTENTION[value])).as('waiting'),
      counts(months.map((month) => sql`${isAccepted} and ${staysIn(month)}`)).as('use'),
      counts([running]).as('running'),
    ])
    .executeTakeFirstOrThrow();

  return {
    data: {
      waiting: Attention.options.map(({ value }, index) => ({
        attention: value,
        count: counted.waiting[index] ?? 0,
      })),
      running: counted.running[0] ?? 0,
      use: months.map((month, index) => ({ month, contracts: counted.use[index] ?? 0 })),
      places: await busiestPlaces(ctx, running),
      books: isHeadOffice(ctx.actor) ? await stateOfBooks(ctx, thisMonth) : undefined,
    },
  };
});

function busiestPlaces(ctx: Context, running: Expression<SqlBool>): Promise<api.Dashboard['places']> {
  const place = isHeadOffice(ctx.actor)
    ? sql<{ id: number; name: string }>`(select id, name from customers where id = contracts.customer_id)`
    : sql<{ id: number; name: string }>`(
        select wards.id, name from placement_on(contracts.id, ${ctx.today}) join wards on wards.id = ward_id)`;
  return ctx
    .from('contracts')
    .crossJoinLateral(place.as('place'))
    .select((eb) => ['place.id', 'place.name', eb.fn.countAll<number>().as('running')])
    .where(running)
    .groupBy(['place.id', 'place.name'])
    .orderBy('running', 'desc')
    .orderBy('place.id')
    .limit(PLACES_SHOWN)
    .execute();
}

async function stateOfBooks(ctx: Context, thisMonth: Month): Promise<api.Dashboard['books']> {
  const { closed } = await loadBillingTerms(ctx);
  const next = closed ? addMonths(closed.last, 1) : addMonths(thisMonth, -1);
  const months = closed ? monthsBetween(closed.first, closed.last).slice(-MONTHS_SHOWN) : [];

  const invoices = ctx
    .from('invoices')
    .innerJoin('ledger_entries', (join) =>
      join.onRef('invoice_id', '=', 'invoices.id').on('kind', '=', sql.lit(EntryKind.invoice)),
    )
    .leftJoin('open_items', (join) =>
      join.onRef('entry_id', '=', 'ledger_entries.id').on('remaining', '>', 0),
    )
    .where(
      sql<SqlBool>`not exists (select from invoices replacement where replacement.replaces_id = invoices.id)`,
    );
  const unpaid = sql<number>`coalesce(sum(remaining), 0)`;
  const overdue = await ctx
    .from('open_items')
    .innerJoin('ledger_entries', 'ledger_entries.id', 'entry_id')
    .select([sql<number>`count(distinct open_items.payer_id)`.as('count'), unpaid.as('amount')])
    .where('remaining', '>', 0)
    .where(sql`coalesce(due_on, entry_on)`, '<', ctx.today)
    .executeTakeFirstOrThrow();
  const sums = await invoices
    .select([
      'month',
      sql<boolean>`payment_type = ${sql.lit(PaymentType.consolidated)}`.as('corporate'),
      unpaid.as('unpaid'),
    ])
    .select((eb) => eb.fn.sum<number>('total').as('billed'))
    .where('month', '>=', months[0] ?? next)
    .groupBy(['month', 'corporate'])
    .execute();

  const moneyOf = (month: Month, corporate: boolean): { billed: number; unpaid: number } =>
    sums.find((row) => row.month === month && row.corporate === corporate) ?? { billed: 0, unpaid: 0 };
  return {
    month_to_close: next < thisMonth ? next : null,
    overdue,
    sales: months.map((month) => ({
      month,
      corporate: moneyOf(month, true),
      individual: moneyOf(month, false),
    })),
  };
}
