// Goods ordered for one user: ordered, shipped by head office, and received on the ward.
import * as z from 'zod';
import { defineEnum } from '../../enums/define';
import { Carrier, ShipmentStatus } from '../../enums/logistics';
import { FAMILIES, HEAD_OFFICE, STAFF } from '../../enums/roles';
import { MAX_QUANTITY } from './contracts';
import { download, endpoint, record, saved } from '../kit/endpoint';
import * as field from '../kit/fields';
import { listEndpoints } from '../kit/list';
import { isoDate, oneOf } from '../kit/values';

/** All that a family is told. */
const progress = z.object({
  id: z.int(),
  shipment_no: z.string(),
  status: oneOf(ShipmentStatus),
  items: z.array(
    z.object({
      menu_name: z.string(),
      spec_name: z.string().nullable(),
      quantity: z.int(),
      unit: z.string().nullable(),
      /** By the piece, once it is received. */
      charged: z.boolean(),
    }),
  ),
  ordered_on: isoDate,
  shipped_on: isoDate.nullable(),
  carrier: oneOf(Carrier).nullable(),
  tracking_no: z.string().nullable(),
  received_on: isoDate.nullable(),
  cancelled_on: isoDate.nullable(),
});
export type ShipmentProgress = z.output<typeof progress>;

const shipmentRow = progress.extend({
  version: z.int(),
  contract_id: z.int(),
  contract_no: z.string(),
  user_id: z.int(),
  user_name: z.string(),
  customer_name: z.string(),
  /** Where the user is today. */
  ward_name: z.string().nullable(),
  room: z.string().nullable(),
  ordered_by: z.string(),
  wanted_on: isoDate.nullable(),
  note: z.string().nullable(),
  received_by: z.string().nullable(),
  cancel_reason: z.string().nullable(),
  /** Still open, after the day that it was wanted on. */
  overdue: z.boolean(),
  /** Still open, though the contract has ended or been cancelled. */
  stay_over: z.boolean(),
});
export type ShipmentRow = z.output<typeof shipmentRow>;

export const shipments = listEndpoints({
  name: 'shipments',
  noun: '注文',
  path: '/api/shipments',
  who: STAFF,
  filters: {
    shipment_id: field.optional(field.ref('shipments')),
    customer_id: field.optional(field.ref('customers')),
    user_id: field.optional(field.ref('people')),
    contract_id: field.optional(field.ref('contracts')),
    status: field.optional(field.choice(ShipmentStatus)),
    /** Neither received nor cancelled. */
    open: field.flag,
    overdue: field.flag,
    /** The day of the order. */
    from: field.optional(field.date),
    to: field.optional(field.date),
  },
  sortKeys: ['ordered_on', 'wanted_on'],
  defaultSort: '-ordered_on',
  row: shipmentRow,
});

export const MOST_ITEMS = 20;

export const orderGoods = endpoint({
  name: 'shipments.order',
  title: '品物を注文',
  method: 'POST',
  path: '/api/shipments',
  who: STAFF,
  input: z.object({
    contract_id: field.ref('contracts'),
    items: z
      .array(
        z.object({
          menu_id: field.ref('menus'),
          spec_id: field.optional(field.ref('specs')),
          quantity: field.integer(1, MAX_QUANTITY),
        }),
      )
      .min(1)
      .max(MOST_ITEMS),
    wanted_on: field.optional(field.date),
    note: field.optional(field.text(200)),
  }),
  output: saved,
});

const one = z.object({ id: field.ref('shipments') });
const withReason = one.extend({ reason: field.text(200) });

/** Also corrects the carrier, number or date of one that is not yet received. */
export const shipGoods = endpoint({
  name: 'shipments.ship',
  title: '出荷を登録',
  method: 'POST',
  path: '/api/shipments/:id/ship',
  who: HEAD_OFFICE,
  input: one.extend({
    version: field.optional(field.version),
    shipped_on: field.date,
    carrier: field.choice(Carrier),
    tracking_no: field.optional(field.trackingNumber),
  }),
  output: saved,
});

export const EnteredGoods = defineEnum({
  same: ['same', 'この荷物の品物（重ねて請求しない）'],
  other: ['other', '別に渡した品物（両方を請求する）'],
});

export const receiveGoods = endpoint({
  name: 'shipments.receive',
  title: '受領を登録',
  method: 'POST',
  path: '/api/shipments/:id/receive',
  who: STAFF,
  input: one.extend({
    received_on: field.date,
    /** Needed if the sheet has the same goods since the day of shipping. */
    entered: field.optional(field.choice(EnteredGoods)),
    reason: field.optional(field.text(200)),
  }),
  /** `requested`: the day is late, so the charge waits for head office. */
  output: record(z.object({ requested: z.boolean() })),
});

export const undoReceipt = endpoint({
  name: 'shipments.undoReceipt',
  title: '受領を取消',
  method: 'POST',
  path: '/api/shipments/:id/undo-receipt',
  who: HEAD_OFFICE,
  input: withReason,
  output: saved,
});

export const cancelOrder = endpoint({
  name: 'shipments.cancel',
  title: '注文を取消',
  method: 'POST',
  path: '/api/shipments/:id/cancel',
  who: STAFF,
  input: withReason,
  output: saved,
});

export const getDeliveryNote = endpoint({
  name: 'shipments.deliveryNote',
  title: '納品書を出力',
  method: 'GET',
  path: '/api/shipments/:id/delivery-note',
  who: STAFF,
  input: one,
  output: download('application/pdf'),
});

export const getOwnShipments = endpoint({
  name: 'personal.shipments',
  title: 'お届けの状況を表示',
  method: 'GET',
  path: '/api/personal/contracts/:id/shipments',
  who: FAMILIES,
  input: z.object({ id: field.ref('contracts') }),
  output: record(
    z.object({ user_name: z.string(), customer_name: z.string(), shipments: z.array(progress) }),
  ),
});
