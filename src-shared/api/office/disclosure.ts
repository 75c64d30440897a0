import * as z from 'zod';
import { ADMINS, HEAD_OFFICE } from '../../enums/roles';
import { done, endpoint, noInput, record } from '../kit/endpoint';
import * as field from '../kit/fields';

const text = z.string().nullable();

const disclosure = z.object({
  representative: text,
  contact_email: text,
  phone_hours: text,
  refund_policy: text,
  privacy_policy: text,
});
export type Disclosure = z.output<typeof disclosure>;

export const getDisclosure = endpoint({
  name: 'disclosure.get',
  title: '公開ページの設定を表示',
  method: 'GET',
  path: '/api/disclosure',
  who: HEAD_OFFICE,
  input: noInput,
  output: record(
    disclosure.extend({
      /** Of the issuer's profile that is in use. */
      version: z.int(),
      /** What the law asks for and the page cannot yet say. */
      gaps: z.array(z.string()),
      commerce_url: z.string(),
      privacy_url: z.string(),
    }),
  ),
});

export const saveDisclosure = endpoint({
  name: 'disclosure.save',
  title: '公開ページの設定を変更',
  method: 'PUT',
  path: '/api/disclosure',
  who: ADMINS,
  input: z.object({
    version: field.version,
    representative: field.optional(field.text(60)),
    contact_email: field.optional(field.email),
    phone_hours: field.optional(field.text(100)),
    refund_policy: field.optional(field.paragraph(2_000)),
    privacy_policy: field.optional(field.paragraph(20_000)),
  }),
  output: done,
});
