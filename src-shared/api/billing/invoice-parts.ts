// What an invoice keeps its own copy of. These shapes are stored as well as sent.
import * as z from 'zod';
import { ExclusionReason } from '../../enums/contracts';
import { isoDate, isoMonth, oneOf } from '../kit/values';
import { chargeLine } from '../masters/tariffs';

export const issuer = z.object({
  name: z.string(),
  postal_code: z.string().nullable(),
  address: z.string().nullable(),
  phone: z.string().nullable(),
  registration_number: z.string(),
  bank_account: z.string().nullable(),
});
export type Issuer = z.output<typeof issuer>;

/** Consecutive days whose charge changed alike: each was `billed` so far, and changes by `per_day`. */
export const daySpan = z.object({
  from_on: isoDate,
  to_on: isoDate,
  billed: z.int(),
  per_day: z.int(),
  /** Why the days are now free of a 日額, when an exclusion or the dates of the stay are why. */
  cause: z.union([oneOf(ExclusionReason), z.literal('out_of_stay')]).optional(),
});
export type DaySpan = z.output<typeof daySpan>;

export const adjustment = z.object({
  /** The invoice that first billed the month. There is none for a contract entered late. */
  original_number: z.int().nullable(),
  spans: z.array(daySpan),
});
export type Adjustment = z.output<typeof adjustment>;

/** A charge, or an adjustment to an earlier month, which has its spans in place of days, quantity and price. */
export const invoiceLine = chargeLine.extend({
  contract_id: z.int(),
  contract_no: z.string(),
  user_name: z.string(),
  month: isoMonth,
  days: z.int().nullable(),
  quantity: z.int().nullable(),
  unit_price: z.int().nullable(),
  adjustment: adjustment.nullable(),
});
export type InvoiceLine = z.output<typeof invoiceLine>;

export const invoiceRef = z.object({ id: z.int(), number: z.int(), month: isoMonth });
