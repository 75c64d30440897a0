import * as z from 'zod';
import { SIGNED_IN } from '../../enums/roles';
import { endpoint, noInput, record, saved } from '../kit/endpoint';
import * as field from '../kit/fields';
import { listEndpoints } from '../kit/list';
import { isoDate, isoInstant } from '../kit/values';

const byId = z.object({ id: field.ref('announcements') });

const line = z.object({
  id: z.int(),
  title: z.string(),
  publish_at: isoInstant,
  expires_on: isoDate.nullable(),
  unread: z.boolean(),
});

export const receivedAnnouncements = listEndpoints({
  name: 'receivedAnnouncements',
  noun: 'お知らせ',
  path: '/api/received-announcements',
  who: SIGNED_IN,
  filters: { unread: field.flag },
  sortKeys: ['publish_at'],
  defaultSort: '-publish_at',
  row: line,
});

export const getReceivedAnnouncement = endpoint({
  name: 'receivedAnnouncements.get',
  title: 'お知らせを表示',
  method: 'GET',
  path: '/api/received-announcements/:id',
  who: SIGNED_IN,
  input: byId,
  output: record(line.extend({ body: z.string() })),
});

export const markAnnouncementRead = endpoint({
  name: 'receivedAnnouncements.markRead',
  title: 'お知らせを既読にする',
  method: 'POST',
  path: '/api/received-announcements/:id/read',
  who: SIGNED_IN,
  input: byId,
  output: saved,
});

export const getUnreadAnnouncements = endpoint({
  name: 'receivedAnnouncements.unread',
  title: '未読のお知らせを確認',
  method: 'GET',
  path: '/api/unread-announcements',
  who: SIGNED_IN,
  input: noInput,
  output: record(z.object({ count: z.int() })),
});
