import * as api from '@shared/api/billing/charges';
import { groupBy, sum } from '@shared/kit/collections';
import { ProcessStatus } from '@shared/enums/contracts';
import type { IsoDate, Month } from '@shared/japanese/calendar';
import { isHeadOffice } from '@server/core/actor';
import type { Context } from '@server/core/context';
import { find } from '@server/core/records';
import { implement } from '@server/core/use-case';
import type { Row } from '@server/db/schema';
import {
  loadBillingTerms,
  stateOfMonth,
  type BillingTerms,
} from '@server/modules/office/company/billing-terms';
import type { Stay } from '@server/modules/stays/stay/stay';
import { loadStayNames, type StayNames } from '@server/modules/stays/stay/stay-names';
import { loadStay } from '@server/modules/stays/stay/stay-store';
import { billedLines } from './billed-queries';
import { computeCharges, NO_FACTS } from '@server/modules/masters/tariffs/compute-charges';
import { explainDays } from './explain-days';
import { netDifferences } from '@server/modules/masters/tariffs/net-differences';
import { loadTariff, type Tariff } from '@server/modules/masters/tariffs/tariff';
import { totalWithTax } from '@server/modules/masters/tariffs/tax';

export const getCalendar = implement(
  api.getCalendar,
  async (ctx, { id, month }) => {
    const contract = await find(ctx, 'contracts', id);
    const calendar = calendarOf(await loadCalendarSource(ctx, contract), month);
    const billed = isHeadOffice(ctx.actor) ? await billedSoFar(ctx, contract, calendar) : undefined;
    return { data: { ...calendar, billed } };
  },
  { transaction: 'snapshot' },
);

export interface CalendarSource {
  stay: Stay;
  tariff: Tariff;
  names: StayNames;
  terms: BillingTerms;
  today: IsoDate;
}

export async function loadCalendarSource(ctx: Context, contract: Row<'contracts'>): Promise<CalendarSource> {
  return {
    stay: await loadStay(ctx.db, contract),
    tariff: await loadTariff(ctx, contract.customer_id),
    names: await loadStayNames(ctx, contract.customer_id),
    terms: await loadBillingTerms(ctx),
    today: ctx.today,
  };
}

/** The staff's calendar and the family's are both this. */
export function calendarOf(
  { stay, tariff, names, terms, today }: CalendarSource,
  month: Month,
): api.Calendar {
  const cancelled = stay.process_status === ProcessStatus.cancelled;
  const { lines, unpriced } = computeCharges(cancelled ? NO_FACTS : stay, tariff, month);
  const days = explainDays(stay, lines, tariff, names, month);
  const soFar = lines.map(({ from_on, to_on, tax_rate, unit_price, quantity }) => ({
    tax_rate,
    amount:
      unit_price *
      quantity *
      days.filter(({ date }) => from_on <= date && date <= to_on && date <= today).length,
  }));
  return {
    month,
    state: stateOfMonth(terms, month),
    today,
    tax_basis: terms.tax_basis,
    days,
    lines,
    ...totalWithTax(lines, terms),
    total_to_date: totalWithTax(soFar, terms).total,
    unpriced: unpriced.map(({ menu_id, date }) => ({ menu_name: names.menu(menu_id).name, date })),
  };
}

export async function billedSoFar(
  { db }: Context,
  contract: Row<'contracts'>,
  { month, state, lines }: api.Calendar,
): Promise<api.Calendar['billed']> {
  if (state !== 'closed') return undefined;
  const billed = await billedLines(db, [contract.id]).where('invoice_lines.month', '=', month).execute();
  return {
    invoices: Array.from(
      groupBy(billed, ({ invoice_id }) => invoice_id),
      ([id, ofInvoice]) => ({
        id,
        number: ofInvoice[0].invoice_number,
        month: ofInvoice[0].invoice_month,
        amount: sum(ofInvoice, ({ amount }) => amount),
      }),
    ),
    pending: netDifferences(month, billed, contract.process_status === ProcessStatus.accepted ? lines : []),
  };
}
