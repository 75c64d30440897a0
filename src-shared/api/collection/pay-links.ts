// A bill that is opened by its link, with no account.
import * as z from 'zod';
import { TaxBasis } from '../../enums/billing';
import { HEAD_OFFICE } from '../../enums/roles';
import { invoiceLine } from '../billing/invoice-parts';
import { taxTotal } from '../masters/tariffs';
import { done, download, endpoint, record } from '../kit/endpoint';
import * as field from '../kit/fields';
import { isoDate, isoMonth, oneOf } from '../kit/values';
import { checkout } from './card';

const byLink = z.object({ token: z.string().max(64) });
const visit = { method: 'POST', who: 'public' } as const;

const linkedBill = z.object({
  company_id: z.int(),
  issuer: z.string(),
  phone: z.string().nullable(),
  /** Null stands for a balance brought forward. */
  months: z.array(isoMonth.nullable()),
  state: z.enum(['due', 'settled', 'void']),
  /** What is left to pay. */
  amount: z.int(),
  /** What a card can pay of it now. */
  card_amount: z.int(),
  /** A debit or a saved card is to pay it, so the visitor need do nothing. */
  automatic: z.boolean(),
});
export type LinkedBill = z.output<typeof linkedBill>;

export const openLink = endpoint({
  name: 'payLinks.open',
  title: 'お支払いリンクを表示',
  method: 'GET',
  path: '/api/pay-links/:token',
  who: 'public',
  input: byLink,
  output: record(linkedBill),
});

/** Of any user on the bill. */
const withBirthday = byLink.extend({ birthday: field.date });

const details = z.object({
  invoices: z.array(
    z.object({
      number: z.int(),
      month: isoMonth,
      settlement: z.boolean(),
      due_on: isoDate,
      total: z.int(),
      itemised: z.boolean(),
      customer_name: z.string().nullable(),
      tax_basis: oneOf(TaxBasis),
      taxes: z.array(taxTotal),
      lines: z.array(invoiceLine),
    }),
  ),
  /** How the invoice says to pay. Null where there is no PDF: for a reminder, or an earlier contractor's invoice. */
  advice: z.array(z.string()).nullable(),
});
export type LinkDetails = z.output<typeof details>;

export const getLinkDetails = endpoint({
  ...visit,
  name: 'payLinks.details',
  title: 'お支払いリンクで請求の内訳を表示',
  path: '/api/pay-links/:token/details',
  input: withBirthday,
  output: record(details),
});

export const getLinkPdf = endpoint({
  ...visit,
  name: 'payLinks.pdf',
  title: 'お支払いリンクで請求書を出力',
  path: '/api/pay-links/:token/pdf',
  input: withBirthday,
  output: download('application/pdf'),
});

export const payByLink = endpoint({
  ...visit,
  name: 'payLinks.pay',
  title: 'お支払いリンクでカード払いを開始',
  path: '/api/pay-links/:token/checkouts',
  /** `amount` is what the payer was shown. If it has changed, the answer is 409. */
  input: byLink.extend({ amount: field.yen() }),
  output: checkout,
});

const oneCheckout = byLink.extend({ checkout: field.integer(1, 2_147_483_647) });

export const checkLinkPayment = endpoint({
  ...visit,
  name: 'payLinks.check',
  title: 'お支払いリンクでカード払いの結果を確認',
  path: '/api/pay-links/:token/checkouts/:checkout/check',
  input: oneCheckout,
  output: checkout,
});

export const simulateLinkPayment = endpoint({
  ...visit,
  name: 'payLinks.simulate',
  title: 'お支払いリンクでカード払いを模擬（デモのみ）',
  path: '/api/pay-links/:token/checkouts/:checkout/simulation',
  input: oneCheckout,
  output: checkout,
});

export const withdrawLinks = endpoint({
  name: 'payLinks.withdraw',
  title: 'お支払いリンクを無効化',
  method: 'POST',
  path: '/api/payers/:id/link-withdrawals',
  who: HEAD_OFFICE,
  input: z.object({ id: field.ref('payers') }),
  output: done,
});
