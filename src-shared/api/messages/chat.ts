import * as z from 'zod';
import { CHAT_STAFF, ChatSide, CHATTERS, ThreadState } from '../../enums/chat';
import { ProcessStatus, ServiceState } from '../../enums/contracts';
import { without } from '../../enums/define';
import { FAMILIES } from '../../enums/roles';
import { endpoint, noInput, record, saved } from '../kit/endpoint';
import * as field from '../kit/fields';
import { listEndpoints } from '../kit/list';
import { isoDate, isoInstant, named, oneOf } from '../kit/values';

export const MAX_MESSAGE_LENGTH = 2_000;
export const MESSAGES_PER_READ = 50;

const threadId = field.ref('chat_threads');
const messageNumber = (min: number) => field.integer(min, 1_000_000_000);

/** A thread in the words of whoever asks: `title` names the other side. */
const threadLine = z.object({
  id: z.int(),
  with: oneOf(ChatSide),
  title: z.string(),
  about: z.string(),
  unread: z.int(),
  last: z.object({ excerpt: z.string(), sent_at: isoInstant, ours: z.boolean() }).nullable(),
});
export type ThreadLine = z.output<typeof threadLine>;

export const chatThreads = listEndpoints({
  name: 'chat',
  noun: 'チャット',
  path: '/api/chat/threads',
  who: CHAT_STAFF,
  filters: {
    state: field.optional(field.choice(ThreadState)),
    with: field.optional(field.choice(ChatSide)),
  },
  sortKeys: ['last'],
  defaultSort: '-last',
  row: threadLine,
});

const familyLine = threadLine.extend({ id: z.int().nullable(), contract_id: z.int().nullable() });
export type FamilyLine = z.output<typeof familyLine>;

export const getOwnThreads = endpoint({
  name: 'chat.ownThreads',
  title: 'チャットの一覧を表示',
  method: 'GET',
  path: '/api/chat/own-threads',
  who: FAMILIES,
  input: noInput,
  /** The family's threads, then with no id those that it may start. */
  output: record(z.array(familyLine)),
});

export const getUnreadChat = endpoint({
  name: 'chat.unread',
  title: '未読のチャットを確認',
  method: 'GET',
  path: '/api/chat/unread',
  who: CHATTERS,
  input: noInput,
  /** `newest` grows with each arrival, even if a colleague has meanwhile read as many. */
  output: record(z.object({ threads: z.int(), messages: z.int(), newest: z.int() })),
});

export const getChatPlaces = endpoint({
  name: 'chat.places',
  title: 'チャットの宛先を表示',
  method: 'GET',
  path: '/api/chat/places/:customer_id',
  who: CHAT_STAFF,
  input: z.object({ customer_id: field.ref('customers') }),
  output: record(z.object({ whole: z.boolean(), wards: z.array(named), with_families: z.boolean() })),
});

const optionalContract = field.optional(field.ref('contracts'));

export const openFamilyThread = endpoint({
  name: 'chat.openWithFamily',
  title: 'チャットを開く',
  method: 'POST',
  path: '/api/chat/family-threads',
  who: CHAT_STAFF,
  /** Without a person, it is with the contractor. */
  input: z.object({ person_id: field.optional(field.ref('people')), contract_id: optionalContract }),
  output: saved,
});

export const openFacilityThread = endpoint({
  name: 'chat.openWithFacility',
  title: 'チャットを開く',
  method: 'POST',
  path: '/api/chat/facility-threads',
  who: CHAT_STAFF,
  /** It is about the narrowest of these that is given. */
  input: z.object({
    customer_id: field.optional(field.ref('customers')),
    ward_id: field.optional(field.ref('wards')),
    contract_id: optionalContract,
  }),
  output: saved,
});

export const openOwnThread = endpoint({
  name: 'chat.openOwn',
  title: 'チャットを開く',
  method: 'POST',
  path: '/api/chat/own-threads',
  who: FAMILIES,
  input: z.object({ with: field.choice(without(ChatSide, ChatSide.family)), contract_id: optionalContract }),
  output: saved,
});

const thread = threadLine.extend({
  /** Why nothing more can be sent. */
  closed: z.string().nullable(),
  /** Why a message may go unread. */
  warning: z.string().nullable(),
  /** For staff. */
  contract: z
    .object({
      id: z.int(),
      contract_no: z.string(),
      user_name: z.string(),
      contractor_name: z.string().nullable(),
      customer_name: z.string(),
      ward_name: z.string().nullable(),
      room: z.string().nullable(),
      plan_name: z.string().nullable(),
      start_on: isoDate,
      end_on: isoDate.nullable(),
      process_status: oneOf(ProcessStatus),
      service_state: oneOf(ServiceState),
      /** Whether the asker's side may write to its contractor. */
      family_reachable: z.boolean(),
    })
    .nullable(),
});
export type Thread = z.output<typeof thread>;

export const getThread = endpoint({
  name: 'chat.get',
  title: 'チャットを表示',
  method: 'GET',
  path: '/api/chat/threads/:id',
  who: CHATTERS,
  input: z.object({ id: threadId }),
  output: record(thread),
});

const message = z.object({
  /** From 1 in each thread, with no gaps. */
  number: z.int(),
  key: z.string(),
  ours: z.boolean(),
  sender: z.string(),
  body: z.string(),
  sent_at: isoInstant,
});
export type Message = z.output<typeof message>;

export const getMessages = endpoint({
  name: 'chat.messages',
  title: 'チャットを閲覧',
  method: 'GET',
  path: '/api/chat/threads/:id/messages',
  who: CHATTERS,
  /** The messages that follow `after`, or else those just before `before` or the end. */
  input: z.object({
    id: threadId,
    after: field.optional(messageNumber(0)),
    before: field.optional(messageNumber(1)),
  }),
  output: record(
    z.object({ messages: z.array(message), last_number: z.int(), we_read: z.int(), they_read: z.int() }),
  ),
});

export const sendMessage = endpoint({
  name: 'chat.send',
  title: 'チャットを送信',
  method: 'POST',
  path: '/api/chat/threads/:id/messages',
  who: CHATTERS,
  /** The sender makes `key`. Sent again with it, a message is not stored twice. */
  input: z.object({ id: threadId, key: field.text(64), body: field.paragraph(MAX_MESSAGE_LENGTH) }),
  output: record(z.object({ number: z.int() })),
});

export const markRead = endpoint({
  name: 'chat.markRead',
  title: 'チャットを既読にする',
  method: 'POST',
  path: '/api/chat/threads/:id/read',
  who: CHATTERS,
  /** Up to this message, so that one that arrives meanwhile stays unread. */
  input: z.object({ id: threadId, number: messageNumber(1) }),
  output: saved,
});
