// What a family was billed for a closed month, and what the next invoice will add or take off.
import { sql } from 'kysely';
import type { Calendar } from '@shared/api/billing/charges';
import { sum } from '@shared/kit/collections';
import { PaymentType } from '@shared/enums/billing';
import {
  lastDayOf,
  later,
  monthOf,
  monthsBetween,
  type IsoDate,
  type Month,
} from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import { isAnyOf } from '@server/db/bulk';
import type { Row } from '@server/db/schema';
import { billedSoFar, calendarOf, type CalendarSource } from '@server/modules/billing/charges/get-calendar';

export async function billedToFamily(
  ctx: Context,
  contract: Row<'contracts'>,
  calendar: Calendar,
): Promise<{ invoices: { id: number; month: Month }[]; to_adjust: number }> {
  const { invoices: billed = [], pending = [] } = (await billedSoFar(ctx, contract, calendar)) ?? {};
  const ids = billed.map(({ id }) => id);
  // The scope leaves out a facility's consolidated invoice, and what is adjusted on that is not the family's.
  const invoices = await ctx
    .from('invoices')
    .select(['id', 'month'])
    .where(isAnyOf('id', ids))
    .orderBy('month')
    .execute();
  const familyPays =
    billed.length > 0 ? invoices.length > 0 : contract.payment_type !== PaymentType.consolidated;
  return { invoices, to_adjust: familyPays ? sum(pending, ({ amount }) => amount) : 0 };
}

/** Only months that something has changed since the last close are worked out again. */
export async function adjustmentsToCome(
  ctx: Context,
  contract: Row<'contracts'>,
  source: CalendarSource,
): Promise<{ month: Month; amount: number }[]> {
  const { closed } = source.terms;
  if (!closed) return [];
  const { since } = await ctx.db
    .selectFrom('charge_notes')
    .select(sql<IsoDate | null>`min(from_on)`.as('since'))
    .where('company_id', '=', ctx.companyId)
    .where('from_on', '<=', lastDayOf(closed.last))
    .where(sql<boolean>`coalesce(contract_id = ${contract.id}, customer_id = ${contract.customer_id}, true)`)
    .executeTakeFirstOrThrow();
  if (since === null) return [];

  const adjustments = [];
  for (const month of monthsBetween(later(monthOf(since), closed.first), closed.last)) {
    const { to_adjust } = await billedToFamily(ctx, contract, calendarOf(source, month));
    if (to_adjust !== 0) adjustments.push({ month, amount: to_adjust });
  }
  return adjustments;
}
