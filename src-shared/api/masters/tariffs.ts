// What a facility's prices come to for some days of use.
import * as z from 'zod';
import { isoDate, isoMonth, oneOf } from '../kit/values';
import { PriceType, TaxBasis } from '../../enums/billing';

/** `unbilled` is a month before the company's first close, which no close will reach. */
export const monthState = z.enum(['open', 'closed', 'unbilled']);
export type MonthState = z.output<typeof monthState>;

/** `subtotal` is the sum of a rate's lines as priced. 非課税 is rate 0. */
export const taxTotal = z.object({ rate: z.int(), subtotal: z.int(), tax: z.int() });
export type TaxTotal = z.output<typeof taxTotal>;

/** `amount` is days × quantity × unit price. 月額 and 都度 fall on one day. */
export const chargeLine = z.object({
  menu_id: z.int(),
  menu_name: z.string(),
  price_type: oneOf(PriceType),
  from_on: isoDate,
  to_on: isoDate,
  days: z.int(),
  quantity: z.int(),
  unit_price: z.int(),
  tax_rate: z.int(),
  reduced_rate: z.boolean(),
  amount: z.int(),
});
export type ChargeLine = z.output<typeof chargeLine>;

/** One contract's month, with tax. */
export const monthQuote = z.object({
  month: isoMonth,
  state: monthState,
  tax_basis: oneOf(TaxBasis),
  lines: z.array(chargeLine),
  taxes: z.array(taxTotal),
  total: z.int(),
});
export type MonthQuote = z.output<typeof monthQuote>;
