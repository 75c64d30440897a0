import * as z from 'zod';
import { FAMILIES } from '../../enums/roles';
import { authUser } from '../office/access';
import { endpoint, noInput, record } from '../kit/endpoint';
import * as field from '../kit/fields';

export const getPaymentAuth = endpoint({
  name: 'card.auth',
  title: '支払う人を取得',
  method: 'GET',
  path: '/payment-auth',
  who: FAMILIES,
  input: noInput,
  output: authUser,
});

/** Without an invoice, it is all that is due. */
const wanted = z.object({ invoice_id: field.optional(field.ref('invoices')) });

export const getCardBill = endpoint({
  name: 'card.bill',
  title: 'カードで支払える請求を表示',
  method: 'GET',
  path: '/api/card-bill',
  who: FAMILIES,
  input: wanted,
  output: record(
    z.object({
      items: z.array(z.object({ label: z.string(), user_name: z.string(), amount: z.int() })),
      amount: z.int(),
      /** Why it cannot be paid by card, if it cannot. */
      obstacle: z.string().nullable(),
    }),
  ),
});

export const checkout = record(
  z.object({
    id: z.int(),
    status: z.enum(['open', 'paid', 'expired']),
    amount: z.int(),
    /** What is kept as credit, because the debt was paid another way meanwhile. */
    surplus: z.int(),
    /** Where to pay, while it is open. */
    url: z.string().nullable(),
  }),
);
export type Checkout = z.output<typeof checkout>['data'];

export const startCheckout = endpoint({
  name: 'card.start',
  title: 'カード払いを開始',
  method: 'POST',
  path: '/api/checkouts',
  who: FAMILIES,
  /** `amount` is what the payer was shown. If it has changed, the answer is 409. */
  input: wanted.extend({ amount: field.yen() }),
  output: checkout,
});

const byId = z.object({ id: field.ref('checkouts') });

/** Asks Stripe. Coming back from its page proves nothing. */
export const checkCheckout = endpoint({
  name: 'card.check',
  title: 'カード払いの結果を確認',
  method: 'POST',
  path: '/api/checkouts/:id/check',
  who: FAMILIES,
  input: byId,
  output: checkout,
});

export const simulateCheckout = endpoint({
  name: 'card.simulate',
  title: 'カード払いを模擬（デモのみ）',
  method: 'POST',
  path: '/api/checkouts/:id/simulation',
  who: FAMILIES,
  input: byId,
  output: checkout,
});
