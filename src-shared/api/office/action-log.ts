import * as z from 'zod';
import { Role } from '../../enums/roles';
import { endpoint, noInput, record } from '../kit/endpoint';
import * as field from '../kit/fields';
import { listEndpoints } from '../kit/list';
import { coded, isoInstant } from '../kit/values';

const who = [Role.Syscon];

/** One field, in the words of the screens. Null is no value. */
const loggedField = z.object({
  label: z.string(),
  before: z.string().nullable(),
  after: z.string().nullable(),
  /** False for a fact that is only stated, such as a new record's field. */
  changed: z.boolean(),
});
export type LoggedField = z.output<typeof loggedField>;

const logEntry = z.object({
  id: z.int(),
  at: isoInstant,
  actor_name: z.string(),
  action: z.string(),
  title: z.string(),
  subject: z.string().nullable(),
  person: coded.nullable(),
  fields: z.array(loggedField),
  reason: z.string().nullable(),
});
export type LogEntry = z.output<typeof logEntry>;

export const actionLog = listEndpoints({
  name: 'actionLog',
  noun: '操作ログ',
  path: '/api/action-log',
  who,
  filters: {
    person_id: field.optional(field.ref('people')),
    account_id: field.optional(field.ref('accounts')),
    action: field.optional(field.text(100)),
    from: field.optional(field.date),
    to: field.optional(field.date),
  },
  sortKeys: ['at'],
  defaultSort: '-at',
  row: logEntry,
});

export const getLoggedActions = endpoint({
  name: 'actionLog.actions',
  title: '操作の種類を取得',
  method: 'GET',
  path: '/api/action-log/actions',
  who,
  input: noInput,
  output: record(z.array(z.object({ action: z.string(), title: z.string() }))),
});

export const getLoggedPerson = endpoint({
  name: 'actionLog.person',
  title: '利用者の操作ログを表示',
  method: 'GET',
  path: '/api/action-log/users/:id',
  who,
  input: z.object({ id: field.ref('people') }),
  output: record(coded.extend({ contract_ids: z.array(z.int()) })),
});
