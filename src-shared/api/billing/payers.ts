import * as z from 'zod';
import { PaymentType } from '../../enums/billing';
import { oneOf } from '../kit/values';

/** Whoever has a balance. A consolidated payer has no contract and no user. */
export const payer = z.object({
  id: z.int(),
  contract_id: z.int().nullable(),
  contract_no: z.string().nullable(),
  user_id: z.int().nullable(),
  user_name: z.string().nullable(),
  customer_name: z.string(),
});
export type Payer = z.output<typeof payer>;

/** A negative balance is credit. */
export const account = payer.extend({
  payment_type: oneOf(PaymentType),
  balance: z.int(),
  overdue_amount: z.int(),
});
export type Account = z.output<typeof account>;
