import type { MonthQuote } from '@shared/api/reception-parts';
import type { Month } from '@shared/japanese/calendar';
import type { Context } from '../../core/context';
import type { CustomerId } from '../../db/known';
import type { Pricing } from '../changes/price-change';
import { computeCharges, type Facts } from '../charges/compute-charges';
import { loadTariff } from '../charges/tariff';
import { totalWithTax } from '../charges/tax';
import { loadBillingTerms, stateOfMonth } from '../company/billing-terms';

export async function loadPricing(ctx: Context, customerId: CustomerId): Promise<Pricing> {
  return { tariff: await loadTariff(ctx, customerId), terms: await loadBillingTerms(ctx), today: ctx.today };
}

export function quoteOf(facts: Facts, { tariff, terms }: Pricing, month: Month): MonthQuote {
  const { lines } = computeCharges(facts, tariff, month);
  return {
    month,
    state: stateOfMonth(terms, month),
    tax_basis: terms.tax_basis,
    lines,
    ...totalWithTax(lines, terms),
  };
}
