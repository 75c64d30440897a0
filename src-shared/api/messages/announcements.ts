// Writing announcements. Reading them is apart, so that a family's phone loads none of this.
import * as z from 'zod';
import { AnnouncementState, HalfHours, Reach, Timing } from '../../enums/announcements';
import { HEAD_OFFICE } from '../../enums/roles';
import { endpoint, record, saved } from '../kit/endpoint';
import * as field from '../kit/fields';
import { listEndpoints } from '../kit/list';
import { isoDate, isoInstant, named, oneOf } from '../kit/values';

const id = field.ref('announcements');

const announcement = z.object({
  id: z.int(),
  version: z.int(),
  title: z.string(),
  body: z.string(),
  to_office: z.boolean(),
  to_staff: z.boolean(),
  to_families: z.boolean(),
  reach: oneOf(Reach),
  customers: z.array(named),
  state: oneOf(AnnouncementState),
  publish_at: isoInstant.nullable(),
  expires_on: isoDate.nullable(),
  written_by: z.string(),
  read_count: z.int(),
});
export type Announcement = z.output<typeof announcement>;

export const announcements = listEndpoints({
  name: 'announcements',
  noun: 'お知らせ',
  path: '/api/announcements',
  who: HEAD_OFFICE,
  filters: { state: field.optional(field.choice(AnnouncementState)) },
  sortKeys: ['publish_at'],
  defaultSort: '-publish_at',
  row: announcement,
});

export const getAnnouncement = endpoint({
  name: 'announcements.get',
  title: 'お知らせの設定を表示',
  method: 'GET',
  path: '/api/announcements/:id',
  who: HEAD_OFFICE,
  input: z.object({ id }),
  output: record(announcement),
});

const audience = z.object({
  to_office: field.flag,
  to_staff: field.flag,
  to_families: field.flag,
  reach: field.choice(Reach),
  customer_ids: z.array(field.ref('customers')).max(500, '法人は500件まで選べます').default([]),
});
export type AnnouncementAudience = z.output<typeof audience>;

export const countReaders = endpoint({
  name: 'announcements.countReaders',
  title: 'お知らせの対象者を確認',
  method: 'POST',
  readOnly: true,
  path: '/api/announcements/readers',
  who: HEAD_OFFICE,
  input: audience,
  /** The accounts that would see it, were it published today. */
  output: record(z.object({ to_office: z.int(), to_staff: z.int(), to_families: z.int() })),
});

const fields = audience.extend({
  title: field.text(100),
  body: field.paragraph(8_000),
  /** For one that is already out, `now` keeps the time at which it went out. */
  timing: field.choice(Timing),
  publish_on: field.optional(field.date),
  publish_time: field.optional(field.choice(HalfHours)),
  /** The last day on which it is shown. */
  expires_on: field.optional(field.date),
});
export type AnnouncementFields = z.output<typeof fields>;

export const createAnnouncement = endpoint({
  name: 'announcements.create',
  title: 'お知らせを作成',
  method: 'POST',
  path: '/api/announcements',
  who: HEAD_OFFICE,
  input: fields,
  output: saved,
});

export const updateAnnouncement = endpoint({
  name: 'announcements.update',
  title: 'お知らせを変更',
  method: 'PUT',
  path: '/api/announcements/:id',
  who: HEAD_OFFICE,
  input: fields.extend({ id, version: field.version, mark_unread: field.flag }),
  output: saved,
});

export const withdrawAnnouncement = endpoint({
  name: 'announcements.withdraw',
  title: 'お知らせを取り下げ',
  method: 'POST',
  path: '/api/announcements/:id/withdraw',
  who: HEAD_OFFICE,
  input: z.object({ id, version: field.version }),
  output: saved,
});
