// What a family applies for, and agrees to.
import * as z from 'zod';
import { PaymentType } from '../../enums/billing';
import { ProcessStatus } from '../../enums/contracts';
import { Relationship } from '../../enums/people';
import { FAMILIES } from '../../enums/roles';
import { choicesMade, entryCustomer, placeFields, terms, typicalCost } from './entry';
import { done, endpoint, record } from '../kit/endpoint';
import * as field from '../kit/fields';
import { isoDate, named, oneOf } from '../kit/values';
import { accountFields } from '../stays/mandate-fields';

/** How far from today a family may put the first day. */
export const START_DAYS = { before: 31, after: 60 };

const spec = field.optional(field.ref('specs'));

const choices = z.object({
  ...placeFields,
  start_on: field.date,
  plan_id: field.optional(field.ref('menus')),
  plan_spec_id: spec,
  options: z
    .array(z.object({ menu_id: field.ref('menus'), quantity: field.integer(1, 999), spec_id: spec }))
    .max(50)
    .default([]),
  payment_type: field.choice(PaymentType),
  mandate: field.optional(accountFields),
});
export type Choices = z.output<typeof choices>;

const parties = z.object({
  user: named,
  contractor: named.extend({ postal_code: z.string().nullable(), address: z.string().nullable() }),
  relationship: oneOf(Relationship),
});
export type Parties = z.output<typeof parties>;

const quote = typicalCost.extend({
  /** Whom the caller's entry would apply for, once it is ready to. */
  parties: parties.nullable(),
  /** Each menu with its price on the first day, and any that is to follow. */
  prices: z.array(z.object({ name: z.string(), price: z.string() })),
  first_month: z.object({ from_on: isoDate, to_on: isoDate, total: z.int() }),
  days: z.array(z.string()),
  paying: z.array(z.string()),
  ending: z.array(z.string()),
  terms,
  /** Of all the above. An application is refused unless it names the one that holds when it arrives. */
  digest: z.string(),
});
export type Quote = z.output<typeof quote>;

export const quoteApplication = endpoint({
  name: 'entry.quote',
  title: '申込みの料金と条件を表示',
  method: 'POST',
  path: '/api/entry/quote',
  readOnly: true,
  who: 'public',
  input: choices.extend({ customer_id: field.ref('customers') }),
  output: record(quote),
});

/** The first step alone, before a way to pay is chosen. */
export const checkPlan = endpoint({
  name: 'entry.checkPlan',
  title: '申込みのプランを確認',
  method: 'POST',
  path: '/api/entry/plan-check',
  readOnly: true,
  who: 'public',
  input: quoteApplication.input.omit({ payment_type: true, mandate: true }),
  output: done,
});

const agreed = choices.extend({
  digest: z.string().max(64),
  agreed: z.literal(true, '内容をお確かめのうえ、「同意します」に印を付けてください'),
});
export type Agreed = z.output<typeof agreed>;

const applied = record(z.object({ id: z.int(), contract_no: z.string() }));

/** An entry makes one application. Sent again, it gets the same answer, and a different one gets 409. */
export const submitApplication = endpoint({
  name: 'entry.submit',
  title: 'ご家族が申込み',
  method: 'POST',
  path: '/api/entry/application',
  who: 'public',
  input: agreed,
  output: applied,
});

const id = field.ref('contracts');

const ownApplication = choicesMade.extend({
  id: z.int(),
  version: z.int(),
  contract_no: z.string(),
  process_status: oneOf(ProcessStatus),
  return_message: z.string().nullable(),
  /** One that staff keyed in is theirs to correct or cancel. */
  applied_here: z.boolean(),
  /** The ward gave the first day. */
  start_is_fixed: z.boolean(),
  user: named,
  contractor: named,
  relationship: oneOf(Relationship).nullable(),
  has_mandate: z.boolean(),
  customer: entryCustomer,
});
export type OwnApplication = z.output<typeof ownApplication>;

export const getOwnApplication = endpoint({
  name: 'entry.application',
  title: '自分の申込みを表示',
  method: 'GET',
  path: '/api/entry/applications/:id',
  who: FAMILIES,
  input: z.object({ id }),
  output: record(ownApplication),
});

/** With no bank account, a debit keeps the one on file. */
export const resubmitApplication = endpoint({
  name: 'entry.resubmit',
  title: 'ご家族が申込みを訂正',
  method: 'PUT',
  path: '/api/entry/applications/:id',
  who: FAMILIES,
  input: agreed.extend({ id, version: field.version, relationship: field.choice(Relationship) }),
  output: applied,
});

export const withdrawApplication = endpoint({
  name: 'entry.withdraw',
  title: 'ご家族が申込みを取下げ',
  method: 'POST',
  path: '/api/entry/applications/:id/withdrawal',
  who: FAMILIES,
  input: z.object({ id }),
  output: done,
});
