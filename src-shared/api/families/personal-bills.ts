// A family's own invoices and payments.
import * as z from 'zod';
import { PaymentType, TaxBasis } from '../../enums/billing';
import { FAMILIES } from '../../enums/roles';
import { invoiceLine } from '../billing/invoice-parts';
import { taxTotal } from '../masters/tariffs';
import { download, endpoint, noInput, record } from '../kit/endpoint';
import * as field from '../kit/fields';
import { isoDate, isoMonth, oneOf } from '../kit/values';

const read = { method: 'GET', who: FAMILIES } as const;
const oneInvoice = z.object({ id: field.ref('invoices') });

const standing = z.object({
  /** Never while a debit is out, a charge is coming or instalments are kept. */
  overdue: z.boolean(),
  /** The day of the debit that the bank has been asked for. */
  debit_on: isoDate.nullable(),
  /** Why the bank did not make the last debit. */
  debit_failure: z.string().nullable(),
  /** The day on which the saved card is to be charged. */
  card_on: isoDate.nullable(),
  /** Why it could not be. */
  card_failure: z.string().nullable(),
  /** What is to be paid next, under the plan that covers this and maybe other debts. */
  instalment: z.object({ due_on: isoDate, remaining: z.int() }).nullable(),
});
export type DebtStanding = z.output<typeof standing>;

/** Something to pay. With no invoice, it is a balance brought forward. */
export const debt = standing.extend({
  invoice_id: z.int().nullable(),
  month: isoMonth.nullable(),
  settlement: z.boolean(),
  due: z.int(),
  due_on: isoDate.nullable(),
});
export type Debt = z.output<typeof debt>;

const invoiceHead = standing.extend({
  id: z.int(),
  month: isoMonth,
  /** Issued at discharge. */
  settlement: z.boolean(),
  total: z.int(),
  due: z.int(),
  due_on: isoDate,
});
export type OwnInvoiceHead = z.output<typeof invoiceHead>;

/** A refund is negative. */
const payment = z.object({
  paid_on: isoDate,
  amount: z.int(),
  method: oneOf(PaymentType).nullable(),
  from_deposit: z.boolean(),
});
export type OwnPayment = z.output<typeof payment>;

/** A contract's own payer, or a named payer that the caller is, which has its name in place of a user's. */
const account = z.object({
  payer_id: z.int(),
  contract_id: z.int().nullable(),
  user_name: z.string(),
  customer_name: z.string().nullable(),
  facility_pays: z.boolean(),
  /** Set while the contract's bills go to another payer, and none of them to this one. */
  billed_to: z.enum(['yours', 'facility', 'other']).nullable(),
  deposit: z.int(),
  debts: z.array(debt),
  /** Held against the next invoice. */
  credit: z.int(),
  /** Newest first, without void ones. */
  invoices: z.array(invoiceHead),
  /** Newest first, and only those of the present contractor's time. */
  payments: z.array(payment),
  diaper_years: z.array(z.object({ year: z.int(), amount: z.int() })),
});
export type OwnAccount = z.output<typeof account>;

export const getOwnBills = endpoint({
  ...read,
  name: 'personal.bills',
  title: 'マイページで請求と入金を表示',
  path: '/api/personal/bills',
  input: noInput,
  output: record(z.array(account)),
});

const invoice = invoiceHead.extend({
  number: z.int(),
  /** The first user's. */
  contract_id: z.int(),
  user_name: z.string(),
  /** It is a named payer's, and lists its users. */
  itemised: z.boolean(),
  recipient_name: z.string().nullable(),
  /** Those of its contracts that the caller can open. */
  contracts: z.array(z.object({ id: z.int(), user_name: z.string() })),
  customer_name: z.string().nullable(),
  issued_on: isoDate,
  tax_basis: oneOf(TaxBasis),
  taxes: z.array(taxTotal),
  lines: z.array(invoiceLine),
  /** How it is to be paid: a debit that cannot be made is paid at a store. */
  pay_by: oneOf(PaymentType),
  bank_account: z.string().nullable(),
  payments: z.array(payment),
  /** Settled by anything else: a credit note, a transfer fee, or what an earlier contractor paid. */
  credited: z.int(),
  voided: z.boolean(),
  /** Null if the replacement went to another payer. */
  replacement_id: z.int().nullable(),
  /** Why there is no PDF for the caller. */
  withheld: z.string().nullable(),
  receipt_issued: z.boolean(),
  /** The numbers of the caller's receipts for money that was later taken back. */
  void_receipts: z.array(z.string()),
});
export type OwnInvoice = z.output<typeof invoice>;

export const getOwnInvoice = endpoint({
  ...read,
  name: 'personal.invoice',
  title: 'マイページで請求の内訳を表示',
  path: '/api/personal/invoices/:id',
  input: oneInvoice,
  output: record(invoice),
});

export const getOwnInvoicePdf = endpoint({
  ...read,
  name: 'personal.invoicePdf',
  title: 'マイページで請求書を出力',
  path: '/api/personal/invoices/:id/pdf',
  input: oneInvoice,
  output: download('application/pdf'),
});
