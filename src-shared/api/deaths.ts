// A death ends the person's stays that day, and holds the collection of their contracts, each until a clerk confirms who pays for it.
import * as z from 'zod';
import { HEAD_OFFICE } from '../enums/roles';
import { effect } from './changes';
import { endpoint, record, saved } from './kit/endpoint';
import * as field from './kit/fields';
import { isoDate, isoInstant } from './kit/values';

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

const hold = z.object({
  contract_id: z.int(),
  contract_no: z.string(),
  contract_version: z.int(),
  deceased: z.array(z.object({ name: z.string(), died_on: isoDate })),
  /** Whom the bills go to. While that person is dead, nothing can be confirmed. */
  payer_name: z.string(),
  payer_died: z.boolean(),
  contractor_died: z.boolean(),
  /** The name on the debit account, unless there is none or it is stopped. */
  debit_holder: z.string().nullable(),
});
export type Hold = z.output<typeof hold>;

const confirmation = z.object({
  contract_id: z.int(),
  contract_no: z.string(),
  payer_name: z.string(),
  note: z.string(),
  confirmed_by: z.string(),
  confirmed_at: isoInstant,
});

/** For the contracts that a person is on. */
export const getHolds = endpoint({
  name: 'people.holds',
  title: '請求の保留を表示',
  method: 'GET',
  path: '/api/users/:id/holds',
  who: HEAD_OFFICE,
  input: z.object({ id: field.ref('people') }),
  output: record(z.object({ holds: z.array(hold), confirmations: z.array(confirmation) })),
});

export const confirmPayer = endpoint({
  name: 'people.confirmPayer',
  title: '支払者を確認して保留を解除',
  method: 'POST',
  path: '/api/contracts/:id/payer-confirmation',
  who: HEAD_OFFICE,
  input: z.object({
    id: field.ref('contracts'),
    version: field.version,
    /** Who was spoken to, and what they said. */
    note: field.text(200),
    /** A dead contractor's mandate is stopped whatever this says. */
    stop_debit: field.flag,
  }),
  output: saved,
});
