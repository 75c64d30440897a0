import type { EntryCustomer } from '@shared/api/families/entry';
import { PriceType, type PaymentType } from '@shared/enums/billing';
import { PAYMENT_TYPES_BY_BILL_TYPE } from '@shared/enums/published';
import { addDays, firstDayOf, monthOf, type IsoDate, type Period } from '@shared/japanese/calendar';
import { BillType } from '@shared/enums/office';
import type { PublicContext } from '@server/core/context';
import type { Row } from '@server/db/schema';
import { loadSpecs } from '@server/modules/stays/changes/specs';
import { NO_FACTS } from '@server/modules/masters/tariffs/compute-charges';
import { loadPriceList } from '@server/modules/masters/tariffs/price-list';
import { loadPricing, quoteOf, type Pricing } from '@server/modules/masters/tariffs/quote';
import { contactOf } from '@server/modules/office/company/contact';
import { familyPaymentTypes } from '@server/modules/office/company/payment-types';
import { termsOf } from '@server/modules/office/company/terms';
import { loadConditions } from '@server/modules/masters/tariffs/conditions';

export const pricingAt = ({ db, today }: PublicContext, customer: Row<'customers'>): Promise<Pricing> =>
  loadPricing({ db, today, companyId: customer.company_id }, customer.id);

/** Of 30 days, and later than any price, so that in it the newest price of a tariff holds throughout. */
const ANY_MONTH = '9998-04';

/** What an invoice would come to for a stay of 7 days and for a whole month of a longer one, as of a date. */
export function typicalCost(
  { tariff, terms }: Pricing,
  menus: readonly { menu_id: number; quantity: number }[],
  date: IsoDate,
): { week: number; month: number } {
  const begun = ({ valid_from }: { valid_from: IsoDate }): boolean => valid_from <= date;
  const frozen = {
    ...tariff,
    prices: new Map(Array.from(tariff.prices, ([id, prices]) => [id, prices.filter(begun)])),
    rates: tariff.rates.filter(begun),
    terms: tariff.terms.filter(({ from_month }) => from_month <= monthOf(date)),
  };
  const start_on = firstDayOf(ANY_MONTH);
  function costOf(period: Period): number {
    const details = menus.map((menu) => ({ ...menu, ...period }));
    return quoteOf({ ...NO_FACTS, details }, { tariff: frozen, terms, today: date }, ANY_MONTH).total;
  }
  return {
    week: costOf({ start_on, end_on: addDays(start_on, 6) }),
    month: costOf({ start_on: addDays(start_on, -1), end_on: null }),
  };
}

export async function paymentTypesAt(ctx: PublicContext, customer: Row<'customers'>): Promise<PaymentType[]> {
  const working = await familyPaymentTypes(ctx, customer.company_id);
  return PAYMENT_TYPES_BY_BILL_TYPE[customer.bill_type].options
    .map(({ value }) => value)
    .filter((type) => working.includes(type));
}

export async function describeFacility(
  ctx: PublicContext,
  customer: Row<'customers'>,
): Promise<EntryCustomer> {
  const { db, today } = ctx;
  const reader = { db, today, companyId: customer.company_id };
  const list = await loadPriceList(reader, customer.id);
  const pricing = await pricingAt(ctx, customer);
  const conditions = await loadConditions(reader, pricing, today, customer.bill_type !== BillType.user);
  const specs = await loadSpecs(reader, [...pricing.tariff.menus.keys()]);
  const { name: operator, phone } = await contactOf(db, customer.company_id);
  return {
    ...list,
    id: customer.id,
    name: customer.name,
    company_id: customer.company_id,
    operator,
    phone,
    wards: await db
      .selectFrom('wards')
      .select(['id', 'name'])
      .where('customer_id', '=', customer.id)
      .where('retired', '=', false)
      .orderBy('id')
      .execute(),
    choices: list.services
      .flatMap(({ menus }) => menus)
      .filter(({ price_type }) => price_type !== PriceType.perPiece)
      .map(({ menu_id, price, coming }) => ({
        menu_id,
        group: pricing.tariff.menus.get(menu_id)?.group ?? null,
        specs: (specs.get(menu_id) ?? []).filter(({ retired }) => !retired),
        ...typicalCost(pricing, [{ menu_id, quantity: 1 }], price ? today : (coming[0]?.valid_from ?? today)),
      })),
    payment_types: await paymentTypesAt(ctx, customer),
    fees: [...conditions.fees],
    terms: termsOf(conditions),
  };
}
