// Retiring a facility together with its stays.
import * as z from 'zod';
import { ADMINS } from '../../enums/roles';
import { endpoint, record, saved } from '../kit/endpoint';
import * as field from '../kit/fields';
import { isoMonth } from '../kit/values';

const id = field.ref('customers');

export const previewLeaving = endpoint({
  name: 'customers.previewLeaving',
  title: '法人の契約の一括終了を試算',
  method: 'GET',
  path: '/api/customers/:id/leave/preview',
  who: ADMINS,
  input: z.object({ id, end_on: field.date }),
  output: record(
    z.object({
      ended: z.int(),
      /** Those that would begin after that day. */
      cancelled: z.int(),
      /** The charges of those contracts, with tax, in each month that changes. */
      months: z.array(z.object({ month: isoMonth, before: z.int(), after: z.int() })),
    }),
  ),
});

export const leaveFacility = endpoint({
  name: 'customers.leave',
  title: '法人の使用を停止し、契約を終了',
  method: 'POST',
  path: '/api/customers/:id/leave',
  who: ADMINS,
  input: z.object({
    id,
    version: field.version,
    /** The last day that is billed. */
    end_on: field.date,
    /** How many contracts the preview ended or cancelled. If that has changed, the answer is 409. */
    confirmed: field.optional(field.integer(0, 1_000_000)),
  }),
  output: saved,
});
