// Notices by SMS or mail, sent at a time that staff choose.
import * as z from 'zod';
import {
  DeliveryResult,
  NoticeChannel,
  NoticeKind,
  NoticeState,
  NoticeStatus,
  SkipReason,
} from '../../enums/notices';
import { HEAD_OFFICE } from '../../enums/roles';
import { done, endpoint, noInput, record, saved } from '../kit/endpoint';
import * as field from '../kit/fields';
import { listEndpoints } from '../kit/list';
import { isoInstant, isoMonth, oneOf } from '../kit/values';

const who = HEAD_OFFICE;
const sort = { kind: field.choice(NoticeKind), channel: field.choice(NoticeChannel) };
/** An SMS has no subject. */
const wording = { subject: field.optional(field.text(100)), body: field.paragraph(4_000) };
const written = {
  kind: oneOf(NoticeKind),
  channel: oneOf(NoticeChannel),
  subject: z.string().nullable(),
  body: z.string(),
};

const template = z.object({
  ...written,
  /** Null while it is the standard text. */
  version: z.int().nullable(),
  standard: z.object({ subject: z.string().nullable(), body: z.string() }),
  /** The blanks that can be used, each with an example. */
  blanks: z.record(z.string(), z.string()),
  /** False while the channel has no provider. */
  sendable: z.boolean(),
});
export type Template = z.output<typeof template>;

export const getTemplates = endpoint({
  name: 'notices.templates',
  title: '通知のひな形を表示',
  method: 'GET',
  path: '/api/notice-templates',
  who,
  input: noInput,
  output: record(z.array(template)),
});

export const saveTemplate = endpoint({
  name: 'notices.saveTemplate',
  title: '通知のひな形を保存',
  method: 'PUT',
  path: '/api/notice-templates',
  who,
  input: z.object({ ...sort, ...wording, version: field.optional(field.version) }),
  output: done,
});

const audience = z.object({
  ...sort,
  /** The month of use, for a notice about invoices. */
  month: field.optional(field.month),
  /** Without one, it is for every facility. */
  customer_id: field.optional(field.ref('customers')),
  send_on: field.optional(field.date),
});

/** Who would be told as things stand. It is decided again when the notice is sent. */
export const previewNotice = endpoint({
  name: 'notices.preview',
  title: '通知の対象者を確認',
  method: 'GET',
  path: '/api/notices/preview',
  who,
  input: audience,
  output: record(
    z.object({
      /** Null for every facility. */
      customer_name: z.string().nullable(),
      count: z.int(),
      /** How many of those go by mail. */
      mail_count: z.int(),
      skipped: z.array(z.object({ reason: oneOf(SkipReason), count: z.int() })),
      awaits_close: z.boolean(),
      /** The first recipient, and what fills the blanks for them. */
      first: z.object({ name: z.string(), blanks: z.record(z.string(), z.string()) }).nullable(),
    }),
  ),
});

/** With an id, it rewrites a notice that is still scheduled. */
export const scheduleNotice = endpoint({
  name: 'notices.schedule',
  title: '通知を予約',
  method: 'POST',
  path: '/api/notices',
  who,
  input: audience.extend({
    id: field.optional(field.ref('notices')),
    version: field.optional(field.version),
    ...wording,
    send_time: field.optional(field.time),
    /** In place of a date and time, so that leaving those blank sends nothing. */
    at_once: field.flag,
    monthly: field.flag,
  }),
  output: saved,
});

export const cancelNotice = endpoint({
  name: 'notices.cancel',
  title: '通知を取消',
  method: 'POST',
  path: '/api/notices/:id/cancel',
  who,
  input: z.object({ id: field.ref('notices') }),
  output: done,
});

const noticeRow = z.object({
  id: z.int(),
  version: z.int(),
  ...written,
  month: isoMonth.nullable(),
  customer_id: z.int().nullable(),
  customer_name: z.string().nullable(),
  send_at: isoInstant,
  monthly: z.boolean(),
  status: oneOf(NoticeStatus),
  state: oneOf(NoticeState),
  /** Its time has come, and its month is not yet closed. */
  awaits_close: z.boolean(),
  scheduled_by: z.string(),
  /** Null until it is sent. `failed` leaves out those marked as handled. */
  counts: z.object({ sent: z.int(), waiting: z.int(), failed: z.int(), skipped: z.int() }).nullable(),
});
export type NoticeRow = z.output<typeof noticeRow>;

export const notices = listEndpoints({
  name: 'notices',
  noun: '通知',
  path: '/api/notices',
  who,
  filters: {
    kind: field.optional(field.choice(NoticeKind)),
    status: field.optional(field.choice(NoticeStatus)),
  },
  sortKeys: ['send_at'],
  defaultSort: '-send_at',
  row: noticeRow,
});

const deliveryRow = z.object({
  id: z.int(),
  notice_id: z.int(),
  kind: oneOf(NoticeKind),
  channel: oneOf(NoticeChannel),
  contract_id: z.int().nullable(),
  contract_no: z.string().nullable(),
  customer_name: z.string().nullable(),
  name: z.string(),
  address: z.string().nullable(),
  result: oneOf(DeliveryResult),
  skipped: oneOf(SkipReason).nullable(),
  /** When it was sent or given up, or will next be tried. */
  at: isoInstant.nullable(),
  /** For an SMS that Twilio took: whether it is known yet to have arrived. */
  arrived: z.boolean().nullable(),
  attempts: z.int(),
  /** In the provider's words. */
  error: z.string().nullable(),
  body: z.string().nullable(),
});
export type DeliveryRow = z.output<typeof deliveryRow>;

export const deliveries = listEndpoints({
  name: 'noticeDeliveries',
  noun: '送信結果',
  path: '/api/notice-deliveries',
  who,
  filters: {
    notice_id: field.optional(field.ref('notices')),
    result: field.optional(field.choice(DeliveryResult)),
  },
  sortKeys: ['id'],
  defaultSort: '-id',
  row: deliveryRow,
});

const failure = {
  method: 'POST',
  who,
  input: z.object({ id: field.ref('notice_deliveries') }),
  output: done,
} as const;

/** To the recipient's present number or address, if they are still to be told. */
export const resendDelivery = endpoint({
  ...failure,
  name: 'noticeDeliveries.resend',
  title: '通知を再送',
  path: '/api/notice-deliveries/:id/resend',
});

export const markHandled = endpoint({
  ...failure,
  name: 'noticeDeliveries.markHandled',
  title: '通知の失敗を対応済みに変更',
  path: '/api/notice-deliveries/:id/handled',
});
