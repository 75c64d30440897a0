import * as z from 'zod';
import {
  Age,
  Delivery,
  HoldState,
  LeftOut,
  MAX_STAGES,
  PlanState,
  PromiseState,
  ReminderChannel,
} from '../../enums/arrears';
import { PaymentType } from '../../enums/billing';
import { ADMINS, HEAD_OFFICE } from '../../enums/roles';
import { account, payer } from '../billing/payers';
import { download, endpoint, record } from '../kit/endpoint';
import * as field from '../kit/fields';
import { listEndpoints } from '../kit/list';
import { isoDate, oneOf } from '../kit/values';

/** One sending, which is also one PDF. */
export const MAX_REMINDERS = 500;

const onePayer = z.object({ id: field.ref('payers') });
const channel = field.choice(ReminderChannel);

const filters = {
  customer_id: field.optional(field.ref('customers')),
  age: field.optional(field.choice(Age)),
  payment_type: field.optional(field.choice(PaymentType)),
  stage: field.optional(field.integer(0, MAX_STAGES)),
  hold: field.optional(field.choice(HoldState)),
  debit_failed: field.flag,
};
const search = z.object({ ...filters, q: field.optional(field.text(100)) });
export type ArrearsSearch = z.output<typeof search>;

const reminder = z.object({
  id: z.int(),
  stage: z.int(),
  /** As the stage was called then. */
  stage_name: z.string(),
  channel: oneOf(ReminderChannel),
  sent_on: isoDate,
  sent_by: z.string(),
  amount: z.int(),
  recipient_name: z.string(),
  text: z.string(),
  delivery: oneOf(Delivery),
  /** A message that did not go, or a letter not known to have come out. It does not count as a reminder. */
  undelivered: z.boolean(),
});
export type Reminder = z.output<typeof reminder>;

const promise = z.object({
  id: z.int(),
  made_on: isoDate,
  made_by: z.string(),
  promised_on: isoDate,
  amount: z.int(),
  note: z.string().nullable(),
  state: oneOf(PromiseState),
});
export type PaymentPromise = z.output<typeof promise>;

const hold = z.object({
  id: z.int(),
  held_on: isoDate,
  held_by: z.string(),
  reason: z.string(),
  until_on: isoDate.nullable(),
  released_on: isoDate.nullable(),
  active: z.boolean(),
});
export type ReminderHold = z.output<typeof hold>;

const plan = z.object({
  id: z.int(),
  made_on: isoDate,
  made_by: z.string(),
  agreed_with: z.string(),
  note: z.string().nullable(),
  instalments: z.array(z.object({ due_on: isoDate, amount: z.int(), remaining: z.int() })),
  withdrawn_on: isoDate.nullable(),
  state: oneOf(PlanState),
});
export type InstalmentPlan = z.output<typeof plan>;

const standing = account.extend({
  ages: z.record(oneOf(Age), z.int()),
  contact_name: z.string(),
  phone: z.string().nullable(),
  debit_failure: z.string().nullable(),
  death_hold: z.boolean(),
  mail_returned: z.boolean(),
  /** The stage reached. It is 0 again once all that was reminded of is settled. */
  stage: z.int(),
  stage_name: z.string(),
  last_reminder: reminder.omit({ text: true }).nullable(),
  promise: promise.nullable(),
  /** The one that is being kept, or is broken. */
  plan: plan.nullable(),
  hold: hold.nullable(),
});
export type Standing = z.output<typeof standing>;

export const arrears = listEndpoints({
  name: 'arrears',
  noun: '未収金',
  path: '/api/arrears',
  who: HEAD_OFFICE,
  filters,
  sortKeys: ['overdue_amount', 'due_on', 'contract_no'],
  defaultSort: 'due_on',
  row: standing,
});

export const getAgeing = endpoint({
  name: 'arrears.ageing',
  title: '未収金の合計を表示',
  method: 'GET',
  path: '/api/arrears/ageing',
  who: HEAD_OFFICE,
  input: search.omit({ age: true }),
  output: record(z.array(z.object({ age: oneOf(Age), payers: z.int(), amount: z.int() }))),
});

export const getArrearsHistory = endpoint({
  name: 'arrears.history',
  title: '督促の記録を表示',
  method: 'GET',
  path: '/api/payers/:id/arrears',
  who: HEAD_OFFICE,
  input: onePayer,
  /** Each list is newest first. */
  output: record(
    z.object({
      standing,
      reminders: z.array(reminder),
      promises: z.array(promise),
      plans: z.array(plan),
      holds: z.array(hold),
    }),
  ),
});

const preview = z.object({
  /** Why this channel cannot be used at this hour. */
  closed: z.string().nullable(),
  /** Transfers and store payments that wait to be matched, one of which may be a payer's below. */
  unmatched_count: z.int(),
  /** Both lists stop at `MAX_REMINDERS`. The counts do not. */
  ready_count: z.int(),
  ready: z.array(
    z.object({
      payer,
      stage: z.int(),
      stage_name: z.string(),
      /** Unmatched money that may be this payer's. */
      caution: z.string().nullable(),
      amount: z.int(),
      recipient_name: z.string(),
      destination: z.string(),
      text: z.string(),
    }),
  ),
  left_out_count: z.int(),
  left_out: z.array(z.object({ payer, reason: oneOf(LeftOut), detail: z.string().nullable() })),
});
export type ReminderPreview = z.output<typeof preview>;

export const previewReminders = endpoint({
  name: 'reminders.preview',
  title: '督促の内容を確認',
  method: 'GET',
  path: '/api/reminders/preview',
  who: HEAD_OFFICE,
  /** For every match of the filters, which `payer_id` narrows to one. */
  input: search.extend({ channel, payer_id: field.optional(field.ref('payers')) }),
  output: record(preview),
});

export const sendReminders = endpoint({
  name: 'reminders.send',
  title: '督促を送付',
  method: 'POST',
  path: '/api/reminders',
  who: HEAD_OFFICE,
  input: z.object({
    channel,
    payer_ids: z
      .array(field.ref('payers'))
      .min(1, '督促する相手がいません')
      .max(MAX_REMINDERS, `一度に送れるのは${MAX_REMINDERS}件までです`),
  }),
  /** `id` is the first reminder's. */
  output: record(z.object({ id: z.int(), sent: z.int(), left_out: z.int() })),
});

const reminderRow = reminder.extend({ payer, run_size: z.int() });
export type ReminderRow = z.output<typeof reminderRow>;

export const reminders = listEndpoints({
  name: 'reminders',
  noun: '督促の履歴',
  path: '/api/reminders',
  who: HEAD_OFFICE,
  filters: { channel: field.optional(channel), sent_on: field.optional(field.date) },
  sortKeys: ['sent_on', 'amount'],
  defaultSort: '-sent_on',
  row: reminderRow,
});

export const getReminderPdf = endpoint({
  name: 'reminders.pdf',
  title: '督促状をPDFで出力',
  method: 'GET',
  path: '/api/reminders/:id/pdf',
  who: HEAD_OFFICE,
  /** `whole_run` gives every letter that was made together with this one. */
  input: z.object({ id: field.ref('reminders'), whole_run: field.flag }),
  output: download('application/pdf'),
});

export const getDossier = endpoint({
  name: 'arrears.dossier',
  title: '請求・督促の経過記録をPDFで出力',
  method: 'GET',
  path: '/api/payers/:id/dossier',
  who: ADMINS,
  input: onePayer,
  output: download('application/pdf'),
});

export const writeOffArrears = endpoint({
  name: 'arrears.writeOff',
  title: '期限超過の全額を貸倒に登録',
  method: 'POST',
  path: '/api/payers/:id/write-off',
  who: ADMINS,
  /** `amount` is what the caller saw as overdue. If that has changed, nothing is written off. */
  input: onePayer.extend({ amount: field.yen(), reason: field.text(200) }),
  output: record(z.object({ balance: z.int() })),
});
