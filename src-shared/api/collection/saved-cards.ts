// Cards that are charged with no one present.
import * as z from 'zod';
import { ChargeReason, ChargeStatus } from '../../enums/card';
import { FAMILIES, HEAD_OFFICE } from '../../enums/roles';
import { done, endpoint, noInput, record } from '../kit/endpoint';
import * as field from '../kit/fields';
import { listEndpoints } from '../kit/list';
import { isoDate, isoMonth, oneOf } from '../kit/values';

const card = z.object({ brand: z.string(), last4: z.string(), expires: isoMonth });
export type SavedCard = z.output<typeof card>;

const ownCard = z.object({
  card: card.nullable(),
  /** Whose bills a saved card pays. With none, there is nothing to save one for. */
  covers: z.array(z.string()),
  consent: z.string(),
  /** Unpaid card invoices, with the day of each that the saved card will pay. */
  invoices: z.array(z.object({ id: z.int(), month: isoMonth, due: z.int(), card_on: isoDate.nullable() })),
});
export type OwnCard = z.output<typeof ownCard>;

const own = { path: '/api/personal/card', who: FAMILIES } as const;

export const getOwnCard = endpoint({
  ...own,
  name: 'savedCards.own',
  title: 'マイページで登録カードを表示',
  method: 'GET',
  input: noInput,
  output: record(ownCard),
});

export const startSavingCard = endpoint({
  ...own,
  name: 'savedCards.start',
  title: 'カードの自動決済に同意',
  method: 'POST',
  /** `consent` is what the family was shown. If it has changed, the answer is 409. */
  input: z.object({
    consent: z.string().max(2_000),
    agreed: z.boolean().refine(Boolean, '内容をお確かめのうえ、チェックを入れてください'),
  }),
  output: record(z.object({ url: z.string() })),
});

/** Asks Stripe about one of the caller's visits to its page, counted from 1. Coming back from there proves nothing. */
export const checkSavingCard = endpoint({
  name: 'savedCards.check',
  title: 'カードの登録の結果を確認',
  method: 'POST',
  path: '/api/personal/card/check',
  who: FAMILIES,
  input: z.object({ visit: field.integer(1, 1_000_000), simulation: field.flag }),
  output: record(z.object({ saved: z.boolean() })),
});

export const removeOwnCard = endpoint({
  ...own,
  name: 'savedCards.removeOwn',
  title: 'マイページで登録カードを削除',
  method: 'DELETE',
  input: noInput,
  output: done,
});

const onePayer = z.object({ id: field.ref('payers') });

export const getPayerCard = endpoint({
  name: 'savedCards.ofPayer',
  title: '請求先の登録カードを表示',
  method: 'GET',
  path: '/api/payers/:id/card',
  who: HEAD_OFFICE,
  input: onePayer,
  output: record(
    card
      .extend({
        holder: z.string(),
        consent: z.string(),
        consented_at: z.string(),
        authenticated: z.boolean(),
      })
      .nullable(),
  ),
});

export const removePayerCard = endpoint({
  name: 'savedCards.remove',
  title: '登録カードを削除',
  method: 'DELETE',
  path: '/api/payers/:id/card',
  who: HEAD_OFFICE,
  input: onePayer,
  output: done,
});

const oneInvoice = z.object({ id: field.ref('invoices') });
const outcome = { status: oneOf(ChargeStatus), reason: oneOf(ChargeReason).nullable(), charge_on: isoDate };

export const getOnlinePayment = endpoint({
  name: 'cardCharges.ofInvoice',
  title: '請求書のカード決済とお支払いリンクを表示',
  method: 'GET',
  path: '/api/invoices/:id/online-payment',
  who: HEAD_OFFICE,
  input: oneInvoice,
  output: record(
    z.object({
      charge: z.object(outcome).nullable(),
      /** Null where no link is ever given out. */
      link: z.object({ url: z.string(), expires_on: isoDate }).nullable(),
      withdrawn: z.object({ at: z.string(), by: z.string() }).nullable(),
    }),
  ),
});

export const stopCharge = endpoint({
  name: 'cardCharges.stop',
  title: 'カードの自動決済を停止',
  method: 'DELETE',
  path: '/api/invoices/:id/card-charge',
  who: HEAD_OFFICE,
  input: oneInvoice,
  output: done,
});

export const cardCharges = listEndpoints({
  name: 'cardCharges',
  noun: 'カードの自動決済',
  path: '/api/card-charges',
  who: HEAD_OFFICE,
  filters: { status: field.optional(field.choice(ChargeStatus)), unpaid: field.flag },
  sortKeys: ['charge_on'],
  defaultSort: '-charge_on',
  row: z.object({
    ...outcome,
    id: z.int(),
    invoice_id: z.int(),
    number: z.int(),
    month: isoMonth,
    payer: z.string(),
    amount: z.int(),
    remaining: z.int(),
  }),
});
