// Changes that wait for an answer: anything from a family, and a facility's late entries.
import * as z from 'zod';
import { RequestOrigin, RequestStatus } from '../../enums/contracts';
import { FAMILIES, PARTNERS, SIGNED_IN, STAFF } from '../../enums/roles';
import { effect } from '../stays/changes';
import { endpoint, record, saved } from '../kit/endpoint';
import * as field from '../kit/fields';
import { listEndpoints } from '../kit/list';
import { isoInstant, oneOf } from '../kit/values';

const id = field.ref('change_requests');

/** A family sees only the requests that it made. */
export const requests = listEndpoints({
  name: 'requests',
  noun: '申請',
  path: '/api/change-requests',
  who: SIGNED_IN,
  filters: {
    status: field.optional(field.choice(RequestStatus)),
    answered: field.flag,
    origin: field.optional(field.choice(RequestOrigin)),
    customer_id: field.optional(field.ref('customers')),
    contract_id: field.optional(field.ref('contracts')),
  },
  sortKeys: ['requested_at', 'answered_at'],
  defaultSort: 'requested_at',
  row: z.object({
    id: z.int(),
    contract_id: z.int(),
    contract_no: z.string(),
    user_name: z.string(),
    customer_name: z.string(),
    ward_name: z.string().nullable(),
    room: z.string().nullable(),
    /** The kind of change, then a line for each entry, as they were when it was asked for. */
    summary: z.string(),
    reason: z.string().nullable(),
    status: oneOf(RequestStatus),
    origin: oneOf(RequestOrigin),
    requested_by: z.string(),
    requested_at: isoInstant,
    answer: z.string().nullable(),
    /** Families are not told the name. */
    answered_by: z.string().nullable(),
    answered_at: isoInstant.nullable(),
  }),
});
export type RequestRow = z.output<typeof requests.row>;

const request = requests.row.extend({
  /** The contract's. */
  version: z.int(),
  /** What accepting it now would do. Null once it is answered, or if it no longer fits. */
  effect: effect.nullable(),
  /** Why it no longer fits the contract. */
  misfit: z.string().nullable(),
  /** Why the caller may not answer it. */
  withheld: z.string().nullable(),
});
export type ChangeRequest = z.output<typeof request>;

export const getRequest = endpoint({
  name: 'changes.getRequest',
  title: '変更の申請を表示',
  method: 'GET',
  path: '/api/change-requests/:id',
  who: STAFF,
  input: z.object({ id }),
  output: record(request),
});

export const acceptRequest = endpoint({
  name: 'changes.acceptRequest',
  title: '変更の申請を承認',
  method: 'POST',
  path: '/api/change-requests/:id/accept',
  who: STAFF,
  input: z.object({
    id,
    /** The contract's, so that what is accepted is what was shown. */
    version: field.optional(field.version),
    /** Needed if it is late. */
    reason: field.optional(field.text(200)),
  }),
  output: saved,
});

export const declineRequest = endpoint({
  name: 'changes.declineRequest',
  title: '変更の申請を却下',
  method: 'POST',
  path: '/api/change-requests/:id/decline',
  who: STAFF,
  input: z.object({ id, reason: field.text(200) }),
  output: saved,
});

export const withdrawRequest = endpoint({
  name: 'changes.withdrawRequest',
  title: '変更の申請を取下げ',
  method: 'POST',
  path: '/api/change-requests/:id/withdraw',
  who: [...PARTNERS, ...FAMILIES],
  input: z.object({ id }),
  output: saved,
});
