// What puts a payer's reminders off: a promise, instalments or a hold.
import * as z from 'zod';
import { HEAD_OFFICE } from '../../enums/roles';
import { MAX_INSTALMENTS } from '../../rules/instalments';
import { download, endpoint, saved } from '../kit/endpoint';
import * as field from '../kit/fields';

const onePayer = z.object({ id: field.ref('payers') });

export const recordPromise = endpoint({
  name: 'arrears.promise',
  title: '入金約束を登録',
  method: 'POST',
  path: '/api/payers/:id/promise',
  who: HEAD_OFFICE,
  input: onePayer.extend({
    promised_on: field.date,
    amount: field.yen(),
    note: field.optional(field.text(200)),
  }),
  output: saved,
});

export const withdrawPromise = endpoint({
  name: 'arrears.withdrawPromise',
  title: '入金約束を取消',
  method: 'POST',
  path: '/api/payers/:id/promise/withdrawal',
  who: HEAD_OFFICE,
  input: onePayer.extend({ reason: field.text(200) }),
  output: saved,
});

export const agreePlan = endpoint({
  name: 'arrears.agreePlan',
  title: '分割払いを登録',
  method: 'POST',
  path: '/api/payers/:id/instalments',
  who: HEAD_OFFICE,
  /** They must add up to all that is in arrears. */
  input: onePayer.extend({
    instalments: z
      .array(z.object({ due_on: field.date, amount: field.yen() }))
      .min(1)
      .max(MAX_INSTALMENTS),
    note: field.optional(field.text(200)),
  }),
  output: saved,
});

export const withdrawPlan = endpoint({
  name: 'arrears.withdrawPlan',
  title: '分割払いを取消',
  method: 'POST',
  path: '/api/payers/:id/instalments/withdrawal',
  who: HEAD_OFFICE,
  input: onePayer.extend({ reason: field.text(200) }),
  output: saved,
});

export const getPlanPdf = endpoint({
  name: 'arrears.planPdf',
  title: '分割払いのご案内をPDFで出力',
  method: 'GET',
  path: '/api/payers/:id/instalments/pdf',
  who: HEAD_OFFICE,
  input: onePayer,
  output: download('application/pdf'),
});

export const holdReminders = endpoint({
  name: 'arrears.hold',
  title: '督促を保留',
  method: 'POST',
  path: '/api/payers/:id/reminder-hold',
  who: HEAD_OFFICE,
  input: onePayer.extend({ reason: field.text(200), until_on: field.optional(field.date) }),
  output: saved,
});

export const releaseHold = endpoint({
  name: 'arrears.releaseHold',
  title: '督促の保留を解除',
  method: 'POST',
  path: '/api/payers/:id/reminder-hold/release',
  who: HEAD_OFFICE,
  input: onePayer.extend({ reason: field.text(200) }),
  output: saved,
});
