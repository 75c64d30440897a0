import * as z from 'zod';
import { ADMINS, HEAD_OFFICE } from '../../enums/roles';
import { done, endpoint, noInput, record } from '../kit/endpoint';
import * as field from '../kit/fields';
import { isoInstant } from '../kit/values';

/** The demo's stand-in for everyone's mailbox. Outside the demo it answers 404. */
export const getDemoOutbox = endpoint({
  name: 'outbox.demo',
  title: 'デモの送信箱を表示',
  method: 'GET',
  path: '/api/outbox',
  who: 'public',
  input: noInput,
  output: record(
    z.array(
      z.object({
        id: z.int(),
        recipient: z.string(),
        subject: z.string().nullable(),
        body: z.string().nullable(),
        created_at: isoInstant,
      }),
    ),
  ),
});

const channel = z.enum(['mail', 'sms']);

const holds = z.object({
  /** The channels whose provider refuses the sender or the account. */
  faults: z.array(z.object({ channel, code: z.string(), since: isoInstant })),
  /** Messages that came from a backup, and the first hundred of them. A text that holds a secret is not shown. */
  restored: z
    .object({
      count: z.int(),
      messages: z.array(
        z.object({
          id: z.int(),
          channel,
          recipient: z.string(),
          text: z.string().nullable(),
          created_at: isoInstant,
        }),
      ),
    })
    .nullable(),
});
export type Holds = z.output<typeof holds>;

export const getHolds = endpoint({
  name: 'outbox.holds',
  title: '送信の保留を表示',
  method: 'GET',
  path: '/api/outbox/holds',
  who: HEAD_OFFICE,
  input: noInput,
  output: record(holds),
});

const decision = {
  method: 'POST',
  who: ADMINS,
  /** How many were shown as held. */
  input: z.object({ count: field.integer(1, 10_000_000) }),
  output: done,
} as const;

export const releaseHeld = endpoint({
  ...decision,
  name: 'outbox.release',
  title: '復元したメッセージを送信',
  path: '/api/outbox/release',
});

export const discardHeld = endpoint({
  ...decision,
  name: 'outbox.discard',
  title: '復元したメッセージを取消',
  path: '/api/outbox/discard',
});
