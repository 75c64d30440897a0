import * as z from 'zod';
import { LeftOutReason, MailState, ReturnStatus } from '../../enums/mailing';
import { HEAD_OFFICE } from '../../enums/roles';
import { done, download, endpoint, noInput, record, saved } from '../kit/endpoint';
import * as field from '../kit/fields';
import { listEndpoints } from '../kit/list';
import { isoDate, isoInstant, isoMonth, oneOf } from '../kit/values';

export const INVOICES_PER_FILE = 500;

const printFile = z.object({
  id: z.int(),
  number: z.int(),
  run: z.int(),
  /** Less those that were stopped before the file was first fetched. */
  invoice_count: z.int(),
  envelope_count: z.int(),
  /** Known once it has been drawn. */
  /** Set once it is a mailing house's. */
  house_batch: z.int().nullable(),
  sheet_count: z.int().nullable(),
  first_postal_code: z.string().nullable(),
  last_postal_code: z.string().nullable(),
  planned_on: isoDate,
  fetch_count: z.int(),
  fetched_at: isoInstant.nullable(),
  /** The claim that it was fetched under, until that claim's result is reported. */
  claim: z.string().nullable(),
  sent_on: isoDate.nullable(),
});
export type PrintFile = z.output<typeof printFile>;

export const getPrintRun = endpoint({
  name: 'mailing.run',
  title: '請求書の発送状況を表示',
  method: 'GET',
  path: '/api/billing/months/:month/print-run',
  who: HEAD_OFFICE,
  input: z.object({ month: field.month }),
  output: record(
    z.object({
      month: isoMonth,
      /** Each invoice of the month is in one. A state with none is absent. */
      states: z.array(z.object({ state: oneOf(MailState), count: z.int() })),
      files: z.array(printFile),
      /** Printed and not yet sent, but stopped since. The first hundred. */
      to_pull: z.array(
        z.object({ id: z.int(), number: z.int(), file_number: z.int(), reason: oneOf(MailState) }),
      ),
    }),
  ),
});

export const planPrintRun = endpoint({
  name: 'mailing.plan',
  title: '請求書の印刷ファイルを作成',
  method: 'POST',
  path: '/api/billing/months/:month/print-run',
  who: HEAD_OFFICE,
  input: z.object({ month: field.month }),
  output: record(z.object({ file_count: z.int(), invoice_count: z.int(), notified_count: z.int() })),
});

/** A name that the caller makes up for one attempt, so that a late report cannot settle another's. */
const claim = field.text(64);

export const fetchPrintFile = endpoint({
  name: 'mailing.fetch',
  title: '請求書の印刷ファイルを出力',
  method: 'POST',
  path: '/api/print-files/:id/pdf',
  who: HEAD_OFFICE,
  /** A claim gets only a file that nobody has fetched, and leaves it unconfirmed until its result is reported. */
  input: z.object({ id: field.ref('print_files'), claim: field.optional(claim) }),
  output: download('application/pdf'),
});

/** Every file of the run that nobody has fetched, as one CSV, and they count as output. With none, it gives the last such CSV again. */
export const exportMailing = endpoint({
  name: 'mailing.house',
  title: '発送代行用のファイルを出力',
  method: 'POST',
  path: '/api/billing/months/:month/mailing-house',
  who: HEAD_OFFICE,
  input: z.object({ month: field.month }),
  output: download('text/csv; charset=utf-8'),
});

/** Ends the name of a file that repeats an earlier one. */
export const REPEATED = '_再出力';

export const reportPrintResult = endpoint({
  name: 'mailing.result',
  title: '印刷ファイルの出力結果を登録',
  method: 'PUT',
  path: '/api/print-files/:id/result',
  who: HEAD_OFFICE,
  /** A file that was not put out is as if it had never been fetched. */
  input: z.object({ id: field.ref('print_files'), claim, is_output: z.boolean() }),
  output: saved,
});

export const setFileSent = endpoint({
  name: 'mailing.fileSent',
  title: '請求書の発送日を登録',
  method: 'PUT',
  path: '/api/print-files/:id/sent',
  who: HEAD_OFFICE,
  /** A blank date takes it back. */
  input: z.object({ id: field.ref('print_files'), sent_on: field.optional(field.date) }),
  output: saved,
});

/** For every file of the month that has been fetched and has no date yet. */
export const setRunSent = endpoint({
  name: 'mailing.runSent',
  title: '請求書の発送日をまとめて登録',
  method: 'POST',
  path: '/api/billing/months/:month/print-run/sent',
  who: HEAD_OFFICE,
  input: z.object({ month: field.month, sent_on: field.date }),
  output: record(z.object({ file_count: z.int() })),
});

const letter = z.object({
  /** The invoice's. */
  id: z.int(),
  number: z.int(),
  month: isoMonth,
  total: z.int(),
  contract_no: z.string().nullable(),
  payer_code: z.string().nullable(),
  customer_name: z.string().nullable(),
  recipient_name: z.string(),
  recipient_postal_code: z.string().nullable(),
  recipient_address: z.string().nullable(),
  phone: z.string().nullable(),
  /** Where the address is kept: on the first of these that it has. */
  person_id: z.int().nullable(),
  contract_id: z.int().nullable(),
  customer_id: z.int().nullable(),
  payer_id: z.int(),
});
export type Letter = z.output<typeof letter>;

export const leftOutInvoices = listEndpoints({
  name: 'mailing.leftOut',
  noun: '郵送しない請求書',
  path: '/api/billing/left-out',
  who: HEAD_OFFICE,
  filters: { month: field.month, reason: field.optional(field.choice(LeftOutReason)) },
  sortKeys: ['number'],
  defaultSort: 'number',
  row: letter.extend({ reason: oneOf(MailState) }),
});

export const returnedMail = listEndpoints({
  name: 'mailing.returned',
  noun: '返送された請求書',
  path: '/api/returned-mail',
  who: HEAD_OFFICE,
  filters: { status: field.optional(field.choice(ReturnStatus)) },
  sortKeys: ['returned_on', 'number'],
  defaultSort: '-returned_on',
  row: letter.extend({ returned_on: isoDate, note: z.string().nullable(), status: oneOf(ReturnStatus) }),
});

export const invoiceNumber = field.integer(1, 99_999_999);

export const findLetter = endpoint({
  name: 'mailing.find',
  title: '請求書を番号で探す',
  method: 'GET',
  path: '/api/billing/letter',
  who: HEAD_OFFICE,
  input: z.object({ number: invoiceNumber }),
  output: record(letter.nullable()),
});

export const flagReturned = endpoint({
  name: 'mailing.flagReturned',
  title: '請求書の返送を登録',
  method: 'POST',
  path: '/api/returned-mail',
  who: HEAD_OFFICE,
  input: z.object({ number: invoiceNumber, returned_on: field.date, note: field.optional(field.text(200)) }),
  output: saved,
});

export const undoReturned = endpoint({
  name: 'mailing.undoReturned',
  title: '請求書の返送を取り消す',
  method: 'DELETE',
  path: '/api/returned-mail/:id',
  who: HEAD_OFFICE,
  input: z.object({ id: field.ref('invoices') }),
  output: done,
});

export const getInvoiceMailing = endpoint({
  name: 'mailing.ofInvoice',
  title: '請求書の送付状況を表示',
  method: 'GET',
  path: '/api/invoices/:id/mailing',
  who: HEAD_OFFICE,
  input: z.object({ id: field.ref('invoices') }),
  output: record(
    z.object({
      month: isoMonth,
      state: oneOf(MailState),
      file: printFile.pick({ number: true, fetched_at: true, claim: true, sent_on: true }).nullable(),
      /** `at` is when it was sent or given up on, and until then when it was queued. */
      notice: z
        .object({
          channel: z.enum(['mail', 'sms']),
          status: z.enum(['waiting', 'sent', 'failed']),
          at: isoInstant,
        })
        .nullable(),
      returned: z.object({ returned_on: isoDate, note: z.string().nullable() }).nullable(),
    }),
  ),
});

/** By month, the paperless invoices whose mail or SMS did not arrive and that are yet to be printed. */
export const getUndelivered = endpoint({
  name: 'mailing.undelivered',
  title: '郵送に切り替わった請求書の件数を表示',
  method: 'GET',
  path: '/api/undelivered-invoices',
  who: HEAD_OFFICE,
  input: noInput,
  output: record(z.array(z.object({ month: isoMonth, count: z.int() }))),
});
