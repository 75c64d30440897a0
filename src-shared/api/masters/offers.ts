// What each facility offers: its services, and its menus in them.
import * as z from 'zod';
import { MenuKind, PriceType, TaxBasis, TaxCategory } from '../../enums/billing';
import { ADMINS, HEAD_OFFICE } from '../../enums/roles';
import { endpoint, record, saved } from '../kit/endpoint';
import * as field from '../kit/fields';
import { masterEndpoints, masterRow } from '../kit/master';
import { isoDate, oneOf } from '../kit/values';
import { priceFields } from './prices';

/** The name of a facility's service that holds the menus with no service. */
export const OTHER_SERVICE = 'その他';

const keptByAdmins = { readers: HEAD_OFFICE, writers: ADMINS };
const description = field.optional(field.paragraph(200));
const ofFacility = masterRow.extend({
  customer_id: z.int(),
  customer_code: z.string(),
  customer_name: z.string(),
  description: z.string().nullable(),
});

export const customerServices = masterEndpoints({
  ...keptByAdmins,
  table: 'customer_services',
  noun: '法人別サービス',
  path: '/api/customer-services',
  fields: {
    customer_id: field.ref('customers'),
    service_id: field.optional(field.ref('services')),
    description,
  },
  filters: {
    customer_id: field.optional(field.ref('customers')),
    service_id: field.optional(field.ref('services')),
  },
  sortKeys: ['customer', 'name'],
  row: ofFacility.extend({ service_id: z.int().nullable(), menu_count: z.int() }),
});

const wording = { name: field.text(100), description };

export const customerMenus = {
  ...masterEndpoints({
    ...keptByAdmins,
    table: 'customer_menus',
    noun: '法人別メニュー',
    path: '/api/customer-menus',
    fields: wording,
    filters: {
      customer_id: field.optional(field.ref('customers')),
      menu_id: field.optional(field.ref('menus')),
      customer_service_id: field.optional(field.ref('customer_services')),
    },
    sortKeys: ['customer', 'name'],
    row: ofFacility.extend({
      customer_service_id: z.int(),
      service_name: z.string(),
      menu_id: z.int(),
      menu_code: z.string(),
      menu_name: z.string(),
      kind: oneOf(MenuKind),
      price_type: oneOf(PriceType),
      /** Why it is not offered, although it is not retired itself. */
      stopped_by: z.enum(['service', 'menu']).nullable(),
      tax_basis: oneOf(TaxBasis),
      /** Today's, or the first if that is still to come. */
      price: z
        .object({ valid_from: isoDate, unit_price: z.int(), tax_category: oneOf(TaxCategory) })
        .nullable(),
    }),
  }),
  /** A menu comes to a facility with its first price. */
  create: endpoint({
    name: 'customer_menus.create',
    title: '法人別メニューを登録',
    method: 'POST',
    path: '/api/customer-menus',
    who: ADMINS,
    input: z.object({
      customer_service_id: field.ref('customer_services'),
      menu_id: field.ref('menus'),
      ...wording,
      ...priceFields,
    }),
    output: saved,
  }),
};

export const getMenusToOffer = endpoint({
  name: 'customers.menusToOffer',
  title: '法人に追加できるメニューを表示',
  method: 'GET',
  path: '/api/partners/:id/menus-to-offer',
  who: ADMINS,
  input: z.object({ id: field.ref('customers') }),
  output: record(
    z.array(
      z.object({
        id: z.int(),
        code: z.string(),
        name: z.string(),
        kind: oneOf(MenuKind),
        price_type: oneOf(PriceType),
        service_id: z.int().nullable(),
        service_name: z.string().nullable(),
        /** Null while the facility does not have the menu's service. */
        customer_service_id: z.int().nullable(),
      }),
    ),
  ),
});

export const copyPriceList = endpoint({
  name: 'customers.copyPriceList',
  title: 'ほかの法人の料金表をコピー',
  method: 'POST',
  path: '/api/partners/:id/copy-price-list',
  who: ADMINS,
  input: z.object({ id: field.ref('customers'), source_id: field.ref('customers'), valid_from: field.date }),
  output: record(z.object({ added: z.int() })),
});
