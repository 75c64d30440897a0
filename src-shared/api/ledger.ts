// Changes to the ledger. Reading it is in `bills.ts`.
import * as z from 'zod';
import { EntryKind, PaymentMethod } from '../enums/billing';
import { ADMINS, HEAD_OFFICE, type Role } from '../enums/roles';
import { RefundMethod } from '../payment-traits';
import { endpoint, record } from './kit/endpoint';
import * as field from './kit/fields';

/** The new entry, and the payer's balance after it. */
const posted = record(z.object({ id: z.int(), balance: z.int() }));
const reason = field.text(200);

export const recordPayment = endpoint({
  name: 'ledger.recordPayment',
  title: '入金を登録',
  method: 'POST',
  path: '/api/payments',
  who: HEAD_OFFICE,
  input: z.object({
    payer_id: field.ref('payers'),
    /** Without one, the payment goes to the oldest unpaid. */
    invoice_id: field.optional(field.ref('invoices')),
    paid_on: field.date,
    date_confirmed: field.dateConfirmed,
    amount: field.yen(),
    method: field.choice(PaymentMethod),
    note: field.optional(field.text(200)),
    /** Needed where a bank's file has paid a like transfer of about that day. */
    is_separate: field.flag,
  }),
  output: posted,
});

export const recordRefund = endpoint({
  name: 'ledger.recordRefund',
  title: '返金を登録',
  method: 'POST',
  path: '/api/refunds',
  who: ADMINS,
  input: z.object({
    payer_id: field.ref('payers'),
    refunded_on: field.date,
    date_confirmed: field.dateConfirmed,
    amount: field.yen(),
    method: field.choice(RefundMethod),
    reason,
  }),
  output: posted,
});

export const writeOff = endpoint({
  name: 'ledger.writeOff',
  title: '貸倒を登録',
  method: 'POST',
  path: '/api/ledger-entries/:id/write-off',
  who: ADMINS,
  input: z.object({
    id: field.ref('ledger_entries'),
    /** Left out, it is all that is left. */
    amount: field.optional(field.yen()),
    reason,
  }),
  output: posted,
});

const REVERSED_BY: Partial<Record<EntryKind, readonly Role[]>> = {
  [EntryKind.payment]: HEAD_OFFICE,
  [EntryKind.fee]: HEAD_OFFICE,
  [EntryKind.refund]: ADMINS,
  [EntryKind.writeOff]: ADMINS,
  [EntryKind.opening]: ADMINS,
};

/** Nobody takes back an invoice, which is mended by reissue or adjustment, nor what the ledger posts itself. */
export function whoReverses(kind: EntryKind): readonly Role[] {
  return REVERSED_BY[kind] ?? [];
}

export const reverseEntry = endpoint({
  name: 'ledger.reverse',
  title: '入出金の記録を取消',
  method: 'POST',
  path: '/api/ledger-entries/:id/reversal',
  who: HEAD_OFFICE,
  input: z.object({ id: field.ref('ledger_entries'), reason }),
  output: posted,
});
