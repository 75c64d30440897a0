// An application is a contract that head office has not yet accepted, so its id is the contract's.
import * as z from 'zod';
import { PaymentType } from '../../enums/billing';
import { ApplicationSource, ProcessStatus } from '../../enums/contracts';
import { Relationship } from '../../enums/people';
import { Decision } from '../../enums/reception';
import { HEAD_OFFICE, STAFF } from '../../enums/roles';
import { contractorFields, contracts, menuFields } from '../stays/contracts';
import { download, endpoint, record, saved } from '../kit/endpoint';
import * as field from '../kit/fields';
import { listEndpoints, MAX_PER_PAGE } from '../kit/list';
import { isoInstant, oneOf } from '../kit/values';
import { personFields } from '../people/persons';
import { bulkOutcome, ticked } from '../kit/bulk';
import { monthQuote } from '../masters/tariffs';

const id = field.ref('contracts');

export const applications = listEndpoints({
  name: 'applications',
  noun: '申込み',
  path: '/api/applications',
  who: HEAD_OFFICE,
  filters: {
    /** Without one, all that await acceptance. */
    process_status: field.optional(field.choice(ProcessStatus)),
    customer_id: field.optional(field.ref('customers')),
    source: field.optional(field.choice(ApplicationSource)),
  },
  sortKeys: ['turn', 'applied', 'start_on'],
  defaultSort: 'turn',
  row: contracts.row.extend({
    version: z.int(),
    source: oneOf(ApplicationSource),
    applied_at: isoInstant.nullable(),
    applied_by: z.string().nullable(),
    handler_id: z.int().nullable(),
    handler_name: z.string().nullable(),
  }),
});
export type ApplicationRow = z.output<typeof applications.row>;

const review = applications.row.extend({
  /** Null once it is accepted or cancelled. */
  cost: z
    .object({
      /** From the first month to this one. `to_date` stops at today. */
      months: z.array(monthQuote.extend({ to_date: z.int() })),
      /** The next whole month, as if the stay ran through it. */
      full_month: monthQuote,
      /** Accepting it changes a month whose entries are late, and so needs a reason. */
      late: z.boolean(),
    })
    .nullable(),
  /** Given on a phone. One on paper is not recorded. */
  consent: z
    .object({
      signer_name: z.string(),
      relationship: oneOf(Relationship),
      mobile: z.string(),
      agreed_at: isoInstant,
      terms_version: z.string(),
      prices: z.string(),
    })
    .nullable(),
  missing: z.array(z.object({ text: z.string(), blocks: z.boolean() })),
  /** With any of these, it is accepted only singly and with a reason. */
  doubts: z.array(z.string()),
  duplicates: z.array(z.object({ text: z.string(), contract_id: z.int().nullable() })),
});
export type Review = z.output<typeof review>;

export const reviewApplication = endpoint({
  name: 'applications.review',
  title: '申込みの料金と確認事項を表示',
  method: 'GET',
  path: '/api/applications/:id',
  who: HEAD_OFFICE,
  input: z.object({ id }),
  output: record(review),
});

const decision = {
  decision: field.choice(Decision),
  /** What the applicant is told of a return, or the reason for a cancellation or a late acceptance. */
  message: field.optional(field.text(200)),
};

export const decideApplication = endpoint({
  name: 'applications.decide',
  title: '申込みを処理',
  method: 'POST',
  path: '/api/applications/:id/decision',
  who: HEAD_OFFICE,
  input: z.object({ id, version: field.version, ...decision }),
  output: saved,
});

export const decideApplications = endpoint({
  name: 'applications.decideMany',
  title: '申込みをまとめて処理',
  method: 'POST',
  path: '/api/applications/decisions',
  who: HEAD_OFFICE,
  input: z.object({ items: ticked('contracts'), ...decision }),
  output: bulkOutcome,
});

const place = { ward_id: field.optional(field.ref('wards')), room: field.optional(field.room) };

/** From a facility, this also sends the application to head office again. */
export const correctApplication = endpoint({
  name: 'applications.correct',
  title: '申込みを訂正',
  method: 'PUT',
  path: '/api/applications/:id',
  who: STAFF,
  input: z.object({
    id,
    version: field.version,
    ...place,
    ...menuFields.shape,
    ...contractorFields.shape,
    /** May be left out only while there is no contractor. */
    relationship: field.optional(field.choice(Relationship)),
    payment_type: field.choice(PaymentType),
  }),
  output: saved,
});

/** Starts an application with no contractor. It cannot be accepted until it has one. */
export const admitEmergency = endpoint({
  name: 'applications.emergency',
  title: '緊急入院の申込みを登録',
  method: 'POST',
  path: '/api/applications/emergency',
  who: STAFF,
  input: z.object({
    customer_id: field.ref('customers'),
    ...place,
    user: personFields.pick({ name: true, kana: true }),
    plan_id: field.ref('menus'),
    plan_spec_id: field.optional(field.ref('specs')),
    start_on: field.date,
    date_confirmed: field.dateConfirmed,
  }),
  output: record(z.object({ id: z.int(), entry_id: z.int() })),
});

const pdf = download('application/pdf');

export const printBlankForm = endpoint({
  name: 'applications.blankForm',
  title: '白紙の申込書を出力',
  method: 'GET',
  path: '/api/customers/:id/application-form',
  who: STAFF,
  input: z.object({ id: field.ref('customers') }),
  output: pdf,
});

export const printForm = endpoint({
  name: 'applications.form',
  title: '申込書を出力',
  method: 'GET',
  path: '/api/applications/:id/form',
  who: STAFF,
  input: z.object({ id }),
  output: pdf,
});

export const printLetters = endpoint({
  name: 'applications.letters',
  title: '受付のお知らせを出力',
  method: 'POST',
  path: '/api/applications/letters',
  readOnly: true,
  who: STAFF,
  input: z.object({ ids: z.array(id).min(1).max(MAX_PER_PAGE) }),
  output: pdf,
});
