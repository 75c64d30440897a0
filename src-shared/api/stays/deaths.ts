// A death ends the person's stays that day.
import * as z from 'zod';
import { HEAD_OFFICE } from '../../enums/roles';
import { effect } from './changes';
import { endpoint, record, saved } from '../kit/endpoint';
import * as field from '../kit/fields';

const held = { id: field.ref('people'), version: field.version };

/** What a date would do to the person's stays. With none, what withdrawing the death would. */
export const previewDeath = endpoint({
  name: 'people.previewDeath',
  title: '死亡の記録による請求額を試算',
  method: 'GET',
  path: '/api/users/:id/death/preview',
  who: HEAD_OFFICE,
  input: z.object({ id: field.ref('people'), died_on: field.optional(field.date) }),
  output: record(z.array(z.object({ contract_no: z.string(), effect }))),
});

/** Also corrects the date. */
export const recordDeath = endpoint({
  name: 'people.recordDeath',
  title: '死亡を記録',
  method: 'PUT',
  path: '/api/users/:id/death',
  who: HEAD_OFFICE,
  input: z.object({ ...held, died_on: field.date }),
  output: saved,
});

export const withdrawDeath = endpoint({
  name: 'people.withdrawDeath',
  title: '死亡の記録を取消',
  method: 'POST',
  path: '/api/users/:id/death/withdraw',
  who: HEAD_OFFICE,
  input: z.object({ ...held, reason: field.text(200) }),
  output: saved,
});
