// Reading invoices and the ledger. Changes are in `ledger.ts` and `closing.ts`.
import * as z from 'zod';
import {
  BilledTo,
  BalanceState,
  EntryKind,
  InvoiceStatus,
  PaymentMethod,
  PaymentType,
  TaxBasis,
} from '../enums/billing';
import { ADMINS, HEAD_OFFICE } from '../enums/roles';
import { invoiceLine, taxTotal } from './invoice-parts';
import { download, endpoint, record } from './kit/endpoint';
import * as field from './kit/fields';
import { listEndpoints } from './kit/list';
import { coded, isoDate, isoMonth, oneOf } from './kit/values';

const customer_id = field.optional(field.ref('customers'));
const invoiceRef = z.object({ id: z.int(), number: z.int(), month: isoMonth });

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

const invoiceRow = invoiceRef.extend({
  payer,
  recipient_name: z.string(),
  payment_type: oneOf(PaymentType),
  issued_on: isoDate,
  due_on: isoDate,
  total: z.int(),
  /** What is not yet settled, with the sign of the total. */
  remaining: z.int(),
  status: oneOf(InvoiceStatus),
  overdue: z.boolean(),
  debit_out: z.boolean(),
  /** Why its last debit failed. */
  debit_failure: z.string().nullable(),
});
export type InvoiceRow = z.output<typeof invoiceRow>;

export const invoices = listEndpoints({
  name: 'invoices',
  noun: '請求書',
  path: '/api/invoices',
  who: HEAD_OFFICE,
  filters: {
    month: field.optional(field.month),
    status: field.optional(field.choice(InvoiceStatus)),
    customer_id,
    payment_type: field.optional(field.choice(PaymentType)),
    billed_to: field.optional(field.choice(BilledTo)),
    /** Includes the consolidated invoices that the user is on. */
    user_id: field.optional(field.ref('people')),
    payer_id: field.optional(field.ref('payers')),
    /** Something is left to pay. */
    owed: field.flag,
    overdue: field.flag,
  },
  sortKeys: ['number', 'month', 'due_on', 'total'],
  defaultSort: '-number',
  row: invoiceRow,
});

export const balances = listEndpoints({
  name: 'balances',
  noun: '残高',
  path: '/api/balances',
  who: HEAD_OFFICE,
  filters: { customer_id, state: field.optional(field.choice(BalanceState)), consolidated: field.flag },
  sortKeys: ['balance', 'contract_no'],
  defaultSort: '-balance',
  row: account,
});

const paymentRow = z.object({
  id: z.int(),
  payer,
  paid_on: isoDate,
  amount: z.int(),
  method: oneOf(PaymentType),
  payment_no: z.string().nullable(),
  note: z.string().nullable(),
  reversed: z.boolean(),
});
export type PaymentRow = z.output<typeof paymentRow>;

export const payments = listEndpoints({
  name: 'payments',
  noun: '入金',
  path: '/api/payments',
  who: HEAD_OFFICE,
  filters: {
    from: field.optional(field.date),
    to: field.optional(field.date),
    method: field.optional(field.choice(PaymentMethod)),
    billed_to: field.optional(field.choice(BilledTo)),
    customer_id,
  },
  sortKeys: ['paid_on', 'amount'],
  defaultSort: '-paid_on',
  row: paymentRow,
});

const entryHead = z.object({
  id: z.int(),
  kind: oneOf(EntryKind),
  entry_on: isoDate,
  /** Positive when the payer owes more for it. */
  amount: z.int(),
  /** An invoice entry's own invoice, or the one that a payment or write-off names. */
  invoice: invoiceRef.nullable(),
  method: oneOf(PaymentType).nullable(),
  note: z.string().nullable(),
});
export type EntryHead = z.output<typeof entryHead>;

/** Another entry, and how much of it is set against this one. */
const settlement = z.object({ entry: entryHead, amount: z.int() });

const ledgerEntry = entryHead.extend({
  due_on: isoDate.nullable(),
  remaining: z.int(),
  /** The payer's balance after this entry. */
  balance: z.int(),
  /** Taken back in full. */
  reversed: z.boolean(),
  reverses: entryHead.nullable(),
  settlements: z.array(settlement),
});
export type LedgerEntry = z.output<typeof ledgerEntry>;

export const getLedger = endpoint({
  name: 'bills.ledger',
  title: '元帳を表示',
  method: 'GET',
  path: '/api/payers/:id/ledger',
  who: HEAD_OFFICE,
  input: z.object({ id: field.ref('payers') }),
  /** Entries are in order of date. */
  output: record(z.object({ account, entries: z.array(ledgerEntry) })),
});

export const getUserAccounts = endpoint({
  name: 'bills.accounts',
  title: '利用者の請求・入金を表示',
  method: 'GET',
  path: '/api/users/:id/accounts',
  who: HEAD_OFFICE,
  input: z.object({ id: field.ref('people') }),
  output: record(
    z.object({
      user: coded,
      /** One for each contract, newest first. */
      accounts: z.array(
        account.extend({
          start_on: isoDate.nullable(),
          end_on: isoDate.nullable(),
          /** The facility's own payer, while the contract is under 法人請求. */
          billed_to_id: z.int().nullable(),
        }),
      ),
    }),
  ),
});

const addressee = z.object({
  recipient_name: z.string(),
  recipient_postal_code: z.string().nullable(),
  recipient_address: z.string().nullable(),
  payment_type: oneOf(PaymentType),
});
export type Addressee = z.output<typeof addressee>;

const invoice = invoiceRow.extend({
  ...addressee.shape,
  payer: account,
  entry_id: z.int(),
  tax_basis: oneOf(TaxBasis),
  taxes: z.array(taxTotal),
  lines: z.array(invoiceLine),
  settlements: z.array(settlement),
  replaces: invoiceRef.extend({ reason: z.string().nullable() }).nullable(),
  replaced_by: invoiceRef.extend({ reason: z.string().nullable() }).nullable(),
  /** Characters that the PDF's font lacks. Each is printed as 〓. */
  missing_glyphs: z.array(z.string()),
});
export type Invoice = z.output<typeof invoice>;

const oneInvoice = z.object({ id: field.ref('invoices') });

export const getInvoice = endpoint({
  name: 'invoices.show',
  title: '請求書を表示',
  method: 'GET',
  path: '/api/invoices/:id',
  who: HEAD_OFFICE,
  input: oneInvoice,
  output: record(invoice),
});

export const getInvoicePdf = endpoint({
  name: 'invoices.pdf',
  title: '請求書をPDFで出力',
  method: 'GET',
  path: '/api/invoices/:id/pdf',
  who: HEAD_OFFICE,
  input: oneInvoice,
  output: download('application/pdf'),
});

export const previewReissue = endpoint({
  name: 'invoices.previewReissue',
  title: '再発行の宛先を確認',
  method: 'GET',
  path: '/api/invoices/:id/reissue',
  who: ADMINS,
  input: oneInvoice,
  output: record(
    z.object({
      /** The invoice's own payer, as addressed today. */
      same_payer: addressee,
      /** Whoever pays for its contracts now, if that is one other payer. */
      current_payer: addressee.nullable(),
    }),
  ),
});
