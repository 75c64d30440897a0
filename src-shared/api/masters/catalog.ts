import * as z from 'zod';
import { MenuKind, PriceType, TaxBasis, TaxCategory } from '../../enums/billing';
import { ADMINS, HEAD_OFFICE } from '../../enums/roles';
import { endpoint, record } from '../kit/endpoint';
import * as field from '../kit/fields';
import { masterEndpoints, masterRow } from '../kit/master';
import { isoDate, oneOf } from '../kit/values';

const keptByAdmins = { readers: HEAD_OFFICE, writers: ADMINS };

export const units = masterEndpoints({
  ...keptByAdmins,
  table: 'units',
  noun: '単位',
  path: '/api/units',
  fields: { name: field.text(10) },
  filters: {},
  sortKeys: ['name'],
  row: masterRow,
});

export const services = masterEndpoints({
  ...keptByAdmins,
  table: 'services',
  noun: 'サービス',
  path: '/api/services',
  fields: { name: field.text(100), description: field.optional(field.paragraph(500)) },
  filters: {},
  sortKeys: ['name'],
  row: masterRow.extend({ description: z.string().nullable(), menu_count: z.int() }),
});

export const types = masterEndpoints({
  ...keptByAdmins,
  table: 'types',
  noun: '種類',
  path: '/api/types',
  fields: { name: field.text(50) },
  filters: {},
  sortKeys: ['name'],
  row: masterRow.extend({ spec_names: z.array(z.string()) }),
});

export const specs = masterEndpoints({
  ...keptByAdmins,
  table: 'specs',
  noun: '規格',
  path: '/api/specs',
  fields: { type_id: field.ref('types'), name: field.text(50), position: field.integer(1, 999).default(1) },
  filters: { type_id: field.optional(field.ref('types')) },
  sortKeys: ['type', 'name'],
  row: masterRow.extend({ type_id: z.int(), type_name: z.string(), position: z.int() }),
});

export const menus = masterEndpoints({
  ...keptByAdmins,
  table: 'menus',
  noun: 'メニュー',
  path: '/api/menus',
  fields: {
    code: field.code,
    name: field.text(100),
    service_id: field.optional(field.ref('services')),
    kind: field.choice(MenuKind),
    price_type: field.choice(PriceType),
    tax_category: field.choice(TaxCategory),
    unit_id: field.optional(field.ref('units')),
    type_id: field.optional(field.ref('types')),
    is_diaper: field.flag,
    exclusive_group: field.optional(field.text(30)),
  },
  filters: {
    service_id: field.optional(field.ref('services')),
    kind: field.optional(field.choice(MenuKind)),
  },
  sortKeys: ['code', 'name'],
  row: masterRow.extend({
    code: z.string(),
    kind: oneOf(MenuKind),
    price_type: oneOf(PriceType),
    tax_category: oneOf(TaxCategory),
    service_id: z.int().nullable(),
    service_name: z.string().nullable(),
    unit_id: z.int().nullable(),
    unit_name: z.string().nullable(),
    type_id: z.int().nullable(),
    type_name: z.string().nullable(),
    is_diaper: z.boolean(),
    exclusive_group: z.string().nullable(),
    /** Once a contract has used it, its kind and price type are fixed. */
    used: z.boolean(),
  }),
});

/** The price that each facility has for a menu today, or will first have. */
export const getMenuPrices = endpoint({
  name: 'menus.prices',
  title: 'メニューの法人別単価を表示',
  method: 'GET',
  path: '/api/menus/:id/prices',
  who: HEAD_OFFICE,
  input: z.object({ id: field.ref('menus') }),
  output: record(
    z.array(
      z.object({
        /** The customer menu's. */
        id: z.int(),
        retired: z.boolean(),
        customer_id: z.int(),
        customer_name: z.string(),
        valid_from: isoDate,
        unit_price: z.int(),
        tax_basis: oneOf(TaxBasis),
        tax_category: oneOf(TaxCategory),
      }),
    ),
  ),
});
