import * as z from 'zod';
import { BankAccountType, MandateStatus } from '../../enums/contracts';
import {
  ClosedDay,
  DebitRequestStatus,
  DebitStatus,
  LeftOut,
  LineEnd,
  MandateMove,
  MandateState,
  MandateStep,
  MandateWork,
  MiddleDot,
  NewCode,
  RareKana,
  YuchoForm,
} from '../../enums/debits';
import { ADMINS, HEAD_OFFICE } from '../../enums/roles';
import { download, endpoint, noInput, record, saved } from '../kit/endpoint';
import * as field from '../kit/fields';
import { listEndpoints, MAX_PER_PAGE } from '../kit/list';
import { isoDate, isoInstant, isoMonth, oneOf } from '../kit/values';
import { bulkOutcome } from '../kit/bulk';

const account = {
  bank_code: z.string(),
  branch_code: z.string(),
  account_type: oneOf(BankAccountType),
  account_number: z.string(),
};

const settings = z.object({
  collector_code: z.string(),
  collector_name: z.string(),
  ...account,
  debit_day: z.int(),
  closed_day: oneOf(ClosedDay),
  line_end: oneOf(LineEnd),
  yucho_form: oneOf(YuchoForm),
  middle_dot: oneOf(MiddleDot),
  rare_kana: oneOf(RareKana),
});
export type DebitSettings = z.output<typeof settings>;

export const DEBIT_DEFAULTS = {
  account_type: BankAccountType.ordinary,
  debit_day: 27,
  closed_day: ClosedDay.next,
  line_end: LineEnd.crlf,
  yucho_form: YuchoForm.transfer,
  middle_dot: MiddleDot.stop,
  rare_kana: RareKana.replace,
};

export const getDebitSettings = endpoint({
  name: 'debits.settings',
  title: '口座振替の設定を表示',
  method: 'GET',
  path: '/api/debit-settings',
  who: HEAD_OFFICE,
  input: noInput,
  output: record(settings.nullable()),
});

export const saveDebitSettings = endpoint({
  name: 'debits.saveSettings',
  title: '口座振替の設定を変更',
  method: 'PUT',
  path: '/api/debit-settings',
  who: ADMINS,
  input: z.object({
    collector_code: field.digits(10),
    collector_name: field.accountHolder,
    bank_code: field.digits(4),
    branch_code: field.digits(3),
    account_type: field.choice(BankAccountType),
    account_number: field.digits(7),
    debit_day: field.integer(1, 31),
    closed_day: field.choice(ClosedDay),
    line_end: field.choice(LineEnd),
    yucho_form: field.choice(YuchoForm),
    middle_dot: field.choice(MiddleDot),
    rare_kana: field.choice(RareKana),
  }),
  output: record(settings),
});

/** A named payer has its code and name in place of a contract's number and user. */
const whose = { contract_no: z.string(), user_name: z.string() };

/** A row is a contract or a named payer that pays by debit or has an account on file. */
export const mandates = listEndpoints({
  name: 'mandates',
  noun: '振替口座',
  path: '/api/mandates',
  who: HEAD_OFFICE,
  filters: {
    state: field.optional(field.choice(MandateState)),
    work: field.optional(field.choice(MandateWork)),
    customer_id: field.optional(field.ref('customers')),
  },
  sortKeys: ['contract_no'],
  defaultSort: '-contract_no',
  row: z.object({
    /** The contract's. A named payer's row has the negative of its `payer_id`. */
    id: z.int(),
    payer_id: z.int(),
    ...whose,
    user_id: z.int().nullable(),
    customer_name: z.string().nullable(),
    state: oneOf(MandateState),
    account: z.string().nullable(),
    holder: z.string().nullable(),
    customer_no: z.string().nullable(),
    /** The payer's. */
    version: z.int(),
    step: oneOf(MandateStep).nullable(),
    /** When it came to that step, or was approved. */
    since: isoDate.nullable(),
    stalled: z.boolean(),
    rejection: z.string().nullable(),
    on_hold: z.boolean(),
    /** Why its latest debit failed, if it did. */
    failure: z.string().nullable(),
  }),
});
export type MandateRow = z.output<typeof mandates.row>;

/** One whose version has moved is refused, since it may have another account now. The answer has the rows' ids. */
const payersSeen = z
  .array(z.object({ id: field.ref('payers'), version: field.version }))
  .min(1)
  .max(MAX_PER_PAGE);

export const setMandateStatus = endpoint({
  name: 'mandates.setStatus',
  title: '振替口座の状態を変更',
  method: 'POST',
  path: '/api/mandates/status',
  who: HEAD_OFFICE,
  input: z.object({
    payers: payersSeen,
    status: field.choice(MandateStatus),
    reason: field.optional(field.text(200)),
  }),
  output: bulkOutcome,
});

export const recordMandateStep = endpoint({
  name: 'mandates.recordStep',
  title: '口座振替依頼書の進み具合を記録',
  method: 'POST',
  path: '/api/mandates/steps',
  who: HEAD_OFFICE,
  input: z.object({
    payers: payersSeen,
    move: field.choice(MandateMove),
    on: field.optional(field.date),
    /** A rejection needs one, and the family is shown it. */
    reason: field.optional(field.text(200)),
  }),
  output: bulkOutcome,
});

export const printMandateForms = endpoint({
  name: 'mandates.forms',
  title: '口座振替依頼書を出力',
  method: 'POST',
  path: '/api/mandates/forms',
  readOnly: true,
  who: HEAD_OFFICE,
  input: z.object({ payer_ids: z.array(field.ref('payers')).min(1).max(MAX_PER_PAGE) }),
  output: download('application/pdf'),
});

const previewed = z.object({
  ...whose,
  payer_id: z.int(),
  contract_id: z.int().nullable(),
  number: z.int(),
  amount: z.int(),
});
/** A preview lists no more of either kind than this. Its counts are whole. */
export const PREVIEWED = 500;

const preview = z.object({
  debit_on: isoDate,
  /** Why no request can be made. */
  obstacle: z.string().nullable(),
  count: z.int(),
  total: z.int(),
  items: z.array(previewed.extend({ holder: z.string(), new_code: oneOf(NewCode) })),
  left_out_count: z.int(),
  left_out: z.array(previewed.extend({ why: oneOf(LeftOut) })),
});
export type DebitPreview = z.output<typeof preview>;

export const previewDebits = endpoint({
  name: 'debits.preview',
  title: '口座振替の依頼内容を確認',
  method: 'GET',
  path: '/api/debit-preview',
  who: HEAD_OFFICE,
  /** Without a date, it takes the next usual one. */
  input: z.object({ month: field.month, debit_on: field.optional(field.date), retry_failed: field.flag }),
  output: record(preview),
});

/** The same month and date again give the request that there is, unless it was withdrawn. */
export const requestDebits = endpoint({
  name: 'debits.request',
  title: '口座振替の依頼を作成',
  method: 'POST',
  path: '/api/debit-requests',
  who: HEAD_OFFICE,
  input: z.object({ month: field.month, debit_on: field.date, retry_failed: field.flag }),
  output: record(z.object({ id: z.int(), repeated: z.boolean() })),
});

export const debitRequests = listEndpoints({
  name: 'debitRequests',
  noun: '振替依頼',
  path: '/api/debit-requests',
  who: HEAD_OFFICE,
  filters: { status: field.optional(field.choice(DebitRequestStatus)) },
  sortKeys: ['debit_on'],
  defaultSort: '-debit_on',
  row: z.object({
    id: z.int(),
    month: isoMonth,
    debit_on: isoDate,
    status: oneOf(DebitRequestStatus),
    created_at: isoInstant,
    /** Lines of the file, as the bank counts them. */
    count: z.int(),
    total: z.int(),
    collected: z.int(),
    failed_count: z.int(),
  }),
});
export type DebitRequestRow = z.output<typeof debitRequests.row>;

export const debitItems = listEndpoints({
  name: 'debitItems',
  noun: '振替明細',
  path: '/api/debit-items',
  who: HEAD_OFFICE,
  filters: {
    request_id: field.optional(field.ref('debit_requests')),
    status: field.optional(field.choice(DebitStatus)),
    unpaid: field.flag,
  },
  sortKeys: ['request', 'amount'],
  defaultSort: '-request',
  row: z.object({
    id: z.int(),
    ...whose,
    /** The invoice that counts now, which is the replacement of one that was reissued. */
    invoice_id: z.int(),
    number: z.int(),
    debit_on: isoDate,
    holder: z.string(),
    new_code: oneOf(NewCode),
    amount: z.int(),
    status: oneOf(DebitStatus),
    failure: z.string().nullable(),
    remaining: z.int(),
  }),
});

export const getDebitFile = endpoint({
  name: 'debits.file',
  title: '口座振替の依頼ファイルを出力',
  method: 'GET',
  path: '/api/debit-requests/:id/file',
  who: HEAD_OFFICE,
  input: z.object({ id: field.ref('debit_requests') }),
  output: download('text/plain; charset=shift_jis'),
});

export const withdrawDebits = endpoint({
  name: 'debits.withdraw',
  title: '口座振替の依頼を取下げ',
  method: 'POST',
  path: '/api/debit-requests/:id/withdrawal',
  who: HEAD_OFFICE,
  input: z.object({ id: field.ref('debit_requests'), reason: field.text(200) }),
  output: saved,
});
