import * as z from 'zod';
import { AffairType, InfoSharing, InquiryStatus } from '../../enums/office';
import { PARTNERS, Role } from '../../enums/roles';
import { endpoint, noInput, record, saved } from '../kit/endpoint';
import * as field from '../kit/fields';
import { listEndpoints } from '../kit/list';
import { coded, isoDate, isoInstant, named, oneOf } from '../kit/values';

const who = [Role.Syscon];

/** As much as a facility sees. */
const sharedInquiry = z.object({
  id: z.int(),
  received_at: isoInstant,
  caller_name: z.string(),
  contract_id: z.int().nullable(),
  contract_no: z.string().nullable(),
  user_name: z.string().nullable(),
  affair_type: oneOf(AffairType),
  subject: z.string(),
  question: z.string().nullable(),
  answer: z.string().nullable(),
  status: oneOf(InquiryStatus),
});
export type SharedInquiry = z.output<typeof sharedInquiry>;

const inquiry = sharedInquiry.extend({
  version: z.int(),
  received_by: z.string(),
  caller_id: z.int().nullable(),
  caller_phone: z.string().nullable(),
  customer_id: z.int().nullable(),
  customer_name: z.string().nullable(),
  owner_id: z.int().nullable(),
  owner_name: z.string().nullable(),
  follow_up_on: isoDate.nullable(),
  overdue: z.boolean(),
  info_sharing: oneOf(InfoSharing),
});
export type Inquiry = z.output<typeof inquiry>;

export const inquiries = listEndpoints({
  name: 'inquiries',
  noun: '問い合わせ',
  path: '/api/inquiries',
  who,
  filters: {
    /** Those that this person made, and those about their stays. */
    person_id: field.optional(field.ref('people')),
    customer_id: field.optional(field.ref('customers')),
    owner_id: field.optional(field.ref('accounts')),
    status: field.optional(field.choice(InquiryStatus)),
    affair_type: field.optional(field.choice(AffairType)),
    /** Not done, and past its follow-up date. */
    overdue: field.flag,
  },
  sortKeys: ['received_at', 'follow_up_on'],
  defaultSort: '-received_at',
  row: inquiry,
});

export const sharedInquiries = listEndpoints({
  name: 'sharedInquiries',
  noun: '共有された問い合わせ',
  path: '/api/shared-inquiries',
  who: PARTNERS,
  filters: {
    contract_id: field.optional(field.ref('contracts')),
    status: field.optional(field.choice(InquiryStatus)),
  },
  sortKeys: ['received_at'],
  defaultSort: '-received_at',
  row: sharedInquiry,
});

export const getInquiry = endpoint({
  name: 'inquiries.get',
  title: '問い合わせを閲覧',
  method: 'GET',
  path: '/api/inquiries/:id',
  who,
  input: z.object({ id: field.ref('inquiries') }),
  output: record(inquiry),
});

export const getInquiryPerson = endpoint({
  name: 'inquiries.person',
  title: '問い合わせの履歴を閲覧',
  method: 'GET',
  path: '/api/inquiry-people/:code',
  who,
  input: z.object({ code: field.code }),
  /** With the contracts that they use or signed, newest first. */
  output: record(coded.extend({ contract_ids: z.array(z.int()) })),
});

export const getInquiryOwners = endpoint({
  name: 'inquiries.owners',
  title: '問い合わせの担当者を表示',
  method: 'GET',
  path: '/api/inquiry-owners',
  who,
  input: noInput,
  output: record(z.array(named)),
});

const inquiryFields = z.object({
  /** A caller who is on file gives the name and number that are left blank. */
  caller_id: field.optional(field.ref('people')),
  caller_name: field.optional(field.text(60)),
  caller_phone: field.optional(field.phone),
  contract_id: field.optional(field.ref('contracts')),
  /** With a contract, it is that contract's. */
  customer_id: field.optional(field.ref('customers')),
  affair_type: field.choice(AffairType),
  subject: field.text(100),
  question: field.optional(field.paragraph(4_000)),
  answer: field.optional(field.paragraph(4_000)),
  owner_id: field.optional(field.ref('accounts')),
  status: field.choice(InquiryStatus),
  follow_up_on: field.optional(field.date),
  info_sharing: field.choice(InfoSharing),
});
export type InquiryFields = z.output<typeof inquiryFields>;

export const createInquiry = endpoint({
  name: 'inquiries.create',
  title: '問い合わせを記録',
  method: 'POST',
  path: '/api/inquiries',
  who,
  input: inquiryFields,
  output: saved,
});

export const updateInquiry = endpoint({
  name: 'inquiries.update',
  title: '問い合わせを更新',
  method: 'PUT',
  path: '/api/inquiries/:id',
  who,
  input: inquiryFields.extend({ id: field.ref('inquiries'), version: field.version }),
  output: saved,
});
