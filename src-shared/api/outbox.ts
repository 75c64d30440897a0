import * as z from 'zod';
import { endpoint, noInput, record } from './kit/endpoint';
import { isoInstant } from './kit/values';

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
