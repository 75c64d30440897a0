import * as z from 'zod';
import { Rounding, TaxBasis } from '../../enums/billing';
import { ADMINS, HEAD_OFFICE } from '../../enums/roles';
import * as field from '../kit/fields';
import { addressed, addressFields, masterEndpoints, masterRow } from '../kit/master';
import { oneOf } from '../kit/values';

/** The issuer's profiles. Exactly one is in use, and putting another in use takes over from it. */
export const issuers = masterEndpoints({
  table: 'company_masters',
  noun: '請求元情報',
  path: '/api/company-masters',
  readers: HEAD_OFFICE,
  writers: ADMINS,
  fields: {
    name: field.text(100),
    ...addressFields,
    registration_number: field.optional(field.registrationNumber),
    bank_account: field.optional(field.text(200)),
    threshold_day: field.optional(field.integer(1, 31)),
    due_day: field.integer(1, 31),
    tax_basis: field.choice(TaxBasis),
    rounding: field.choice(Rounding),
    terms: field.optional(field.paragraph(10_000)),
    in_use: field.flag,
  },
  filters: {},
  sortKeys: ['in_use', 'name'],
  row: masterRow.extend({
    ...addressed,
    registration_number: z.string().nullable(),
    bank_account: z.string().nullable(),
    threshold_day: z.int().nullable(),
    due_day: z.int(),
    tax_basis: oneOf(TaxBasis),
    rounding: oneOf(Rounding),
    terms: z.string().nullable(),
    in_use: z.boolean(),
  }),
});
