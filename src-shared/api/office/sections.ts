import * as z from 'zod';
import { ADMINS, HEAD_OFFICE, Role } from '../../enums/roles';
import * as field from '../kit/fields';
import { masterEndpoints, masterRow } from '../kit/master';

/** Departments. One with no facility is head office's. */
export const sections = masterEndpoints({
  table: 'sections',
  noun: '部署',
  path: '/api/sections',
  readers: [...HEAD_OFFICE, Role.CustomerSu],
  writers: [...ADMINS, Role.CustomerSu],
  fields: { customer_id: field.optional(field.ref('customers')), name: field.text(50) },
  filters: { customer_id: field.optional(field.ref('customers')) },
  sortKeys: ['customer', 'name'],
  row: masterRow.extend({
    customer_id: z.int().nullable(),
    customer_name: z.string().nullable(),
    member_count: z.int(),
  }),
});
