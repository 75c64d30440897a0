import * as z from 'zod';
import {
  LeftOut,
  LetterFileState,
  LetterForm,
  MAX_STAGES,
  QueueState,
  ReminderChannel,
} from '../../enums/arrears';
import { ADMINS, HEAD_OFFICE } from '../../enums/roles';
import { faultOfLetter, faultOfSms } from '../../wording/reminders';
import { payer } from '../billing/payers';
import { download, endpoint, record, saved } from '../kit/endpoint';
import * as field from '../kit/fields';
import { listEndpoints } from '../kit/list';
import { isoDate, isoInstant, oneOf } from '../kit/values';

/** A reminder that is pulled is held for this long after the day on which it would have gone. */
export const PULLED_DAYS = 7;

const stage = z.object({
  name: z.string(),
  title: z.string(),
  /** The first stage's are days overdue, and the others' are days after the reminder before. */
  after_days: z.int(),
  channel: oneOf(ReminderChannel),
  /** For an e-mail too. */
  letter: z.string(),
  sms: z.string(),
});
export type Stage = z.output<typeof stage>;

const schedule = z.object({
  enabled: z.boolean(),
  stages: z.array(stage),
  days_to_pay: z.int(),
  /** The gap after the last stage. Unless it `repeats`, only a clerk sends it again. */
  repeat_days: z.int(),
  repeats: z.boolean(),
  min_amount: z.int(),
  waits_for_files: z.boolean(),
  /** 0 until it is first saved. */
  version: z.int(),
});
export type Schedule = z.output<typeof schedule>;

export const getSchedule = endpoint({
  name: 'reminders.schedule',
  title: '督促の設定を表示',
  method: 'GET',
  path: '/api/reminder-schedule',
  who: HEAD_OFFICE,
  input: z.object({}),
  output: record(schedule),
});

function wording(length: number, faultOf: (text: string) => string | null, example: string) {
  return field
    .paragraph(length)
    .superRefine((text, context) => {
      const fault = faultOf(text);
      if (fault !== null) context.addIssue(fault);
    })
    .meta({ examples: [example] });
}

export const saveSchedule = endpoint({
  name: 'reminders.saveSchedule',
  title: '督促の設定を保存',
  method: 'PUT',
  path: '/api/reminder-schedule',
  who: ADMINS,
  input: z.object({
    enabled: field.flag,
    stages: z
      .array(
        z.object({
          name: field.text(10),
          title: field.text(24),
          after_days: field.integer(1, 180),
          channel: field.choice(ReminderChannel),
          letter: wording(500, faultOfLetter, '{支払期限}までにお支払いください。'),
          sms: wording(200, faultOfSms, '【{会社名}】{金額}のお支払いをお願いいたします。'),
        }),
      )
      .min(1)
      .max(MAX_STAGES),
    days_to_pay: field.integer(3, 60),
    repeat_days: field.integer(7, 180),
    repeats: field.flag,
    min_amount: field.yen(1, 1_000_000),
    waits_for_files: field.flag,
    version: field.integer(0, 2 ** 31 - 1),
  }),
  output: record(schedule),
});

const letterFile = z.object({
  id: z.int(),
  form: oneOf(LetterForm),
  made_at: isoInstant,
  made_by: z.string(),
  count: z.int(),
  state: oneOf(LetterFileState),
});
export type LetterFile = z.output<typeof letterFile>;

const status = z.object({
  /** The data came from a backup, and nothing goes until the schedule is saved again. */
  restored: z.boolean(),
  counts: z.record(oneOf(QueueState), z.int()),
  /** Those kept back that wait for the office: for a file, a match or an address. */
  stuck: z.int(),
  /** The first day on which a planned reminder goes. */
  next_on: isoDate.nullable(),
  /** The last week's, and any that is unconfirmed. Newest first. */
  files: z.array(letterFile),
});
export type ScheduleStatus = z.output<typeof status>;

export const getScheduleStatus = endpoint({
  name: 'reminders.status',
  title: '自動督促の状況を表示',
  method: 'GET',
  path: '/api/reminder-schedule/status',
  who: HEAD_OFFICE,
  input: z.object({}),
  output: record(status),
});

const queued = z.object({
  id: z.int(),
  payer,
  state: oneOf(QueueState),
  send_on: isoDate,
  stage: z.int(),
  stage_name: z.string(),
  channel: oneOf(ReminderChannel),
  amount: z.int(),
  reason: oneOf(LeftOut).nullable(),
  detail: z.string().nullable(),
});
export type QueuedReminder = z.output<typeof queued>;

export const reminderQueue = listEndpoints({
  name: 'reminderQueue',
  noun: '督促の予定',
  path: '/api/reminder-queue',
  who: HEAD_OFFICE,
  filters: {
    state: field.optional(field.choice(QueueState)),
    channel: field.optional(field.choice(ReminderChannel)),
  },
  sortKeys: ['send_on', 'amount'],
  defaultSort: 'send_on',
  row: queued,
});

export const pullReminder = endpoint({
  name: 'reminders.pull',
  title: '督促を予定から除外',
  method: 'POST',
  path: '/api/payers/:id/reminder-pull',
  who: HEAD_OFFICE,
  input: z.object({ id: field.ref('payers') }),
  output: record(z.object({ until_on: isoDate })),
});

export const takeLetters = endpoint({
  name: 'reminders.takeLetters',
  title: '印刷待ちの督促状を作成',
  method: 'POST',
  path: '/api/reminder-letters',
  who: HEAD_OFFICE,
  /**
   * A PDF takes as many as one sending, and a CSV all. With `unattended`, as from a script, an earlier such file that
   * was never confirmed is taken not to have come out.
   */
  input: z.object({ form: field.choice(LetterForm), unattended: field.flag }),
  /** No file is made when no letter may go. */
  output: record(z.object({ id: z.int().nullable(), count: z.int() })),
});

const oneFile = z.object({ id: field.ref('letter_files') });

export const getLettersPdf = endpoint({
  name: 'reminders.lettersPdf',
  title: '印刷待ちの督促状をPDFで出力',
  method: 'GET',
  path: '/api/reminder-letters/:id/pdf',
  who: HEAD_OFFICE,
  input: oneFile,
  output: download('application/pdf'),
});

export const getLettersCsv = endpoint({
  name: 'reminders.lettersCsv',
  title: '督促状を発送代行用のファイルで出力',
  method: 'GET',
  path: '/api/reminder-letters/:id/csv',
  who: HEAD_OFFICE,
  input: oneFile,
  output: download('text/csv; charset=utf-8'),
});

export const reportLetters = endpoint({
  name: 'reminders.reportLetters',
  title: '督促状の出力結果を記録',
  method: 'POST',
  path: '/api/reminder-letters/:id/result',
  who: HEAD_OFFICE,
  input: oneFile.extend({ is_output: field.flag }),
  output: saved,
});
