// Goods handed to users: a ward's day, totals for a period, and each user's history.
import * as z from 'zod';
import { MenuKind, PriceType, TaxBasis } from '../../enums/billing';
import { DistributionSource } from '../../enums/logistics';
import { STAFF } from '../../enums/roles';
import { MAX_QUANTITY } from './contracts';
import { download, endpoint, record } from '../kit/endpoint';
import * as field from '../kit/fields';
import { listEndpoints } from '../kit/list';
import { coded, isoDate, named, oneOf } from '../kit/values';

const cell = z.object({
  menu_id: z.int(),
  /** What the contract calls for on the day. */
  planned: z.int(),
  /** The day's figure, which a save replaces. */
  quantity: z.int(),
  /** How much of it came by shipment. The figure cannot go below that. */
  received: z.int(),
  /** The size that was handed out, or else the contract's. */
  spec_id: z.int().nullable(),
  /** From imported files, which the sheet cannot change. */
  fixed: z.int(),
  /** A late entry that waits for head office. */
  requested: z.int().nullable(),
  /** The figure of the last late entry, if head office declined it. */
  declined: z.int().nullable(),
  /** Stands for what has been entered. A save sends it back, so that it cannot overwrite a colleague's. */
  stamp: z.string().nullable(),
});
export type SheetCell = z.output<typeof cell>;

const sheet = z.object({
  date: isoDate,
  today: isoDate,
  /** A charged entry needs a reason, and from a facility becomes a request. */
  late: z.boolean(),
  tax_basis: oneOf(TaxBasis),
  customer: named,
  /** Those that the caller may open. */
  wards: z.array(named),
  /** Null for the users who are on no ward. */
  ward_id: z.int().nullable(),
  unplaced_count: z.int(),
  menus: z.array(
    named.extend({
      kind: oneOf(MenuKind),
      /** Null unless it is charged by the piece. */
      piece_price: z.int().nullable(),
      unit: z.string().nullable(),
      specs: z.array(named.extend({ retired: z.boolean() })),
    }),
  ),
  rows: z.array(
    z.object({
      contract_id: z.int(),
      user_id: z.int(),
      user_name: z.string(),
      room: z.string().nullable(),
      /** Such as 外泊, or an application not yet accepted. */
      remark: z.string().nullable(),
      /** No longer on the caller's wards, so the row can only be read. */
      moved_away: z.boolean(),
      /** The goods that this user may be handed. */
      cells: z.array(cell),
    }),
  ),
});
export type Sheet = z.output<typeof sheet>;

/** With no ward it gives the caller's first. Head office names a facility or a ward. */
export const getSheet = endpoint({
  name: 'distributions.sheet',
  title: '病棟の配布表を表示',
  method: 'GET',
  path: '/api/distributions/sheet',
  who: STAFF,
  input: z.object({
    customer_id: field.optional(field.ref('customers')),
    ward_id: field.optional(field.ref('wards')),
    unplaced: field.flag,
    date: field.optional(field.date),
  }),
  output: record(sheet),
});

const MOST_ENTRIES = 3_000;

/** `clashed`: a colleague changed the cell first, so it was left alone. */
const outcome = z.enum(['saved', 'requested', 'clashed']);
export type EntryOutcome = z.output<typeof outcome>;

/** Each entry gives the day's quantity and not an addition, so sending it twice records it once. */
export const saveSheet = endpoint({
  name: 'distributions.save',
  title: '配布を入力',
  method: 'POST',
  path: '/api/distributions/sheet',
  who: STAFF,
  input: z.object({
    date: field.date,
    entries: z
      .array(
        z.object({
          contract_id: field.ref('contracts'),
          menu_id: field.ref('menus'),
          spec_id: field.optional(field.ref('specs')),
          quantity: field.integer(0, MAX_QUANTITY),
          stamp: field.optional(field.text(200)),
          /** The stamps that the caller's unanswered saves of this cell would have left. Finding one is no clash. */
          unanswered: z.array(field.text(200)).max(100).default([]),
        }),
      )
      .min(1)
      .max(MOST_ENTRIES),
    reason: field.optional(field.text(200)),
  }),
  /** In the order of the entries. */
  output: record(z.object({ outcomes: z.array(outcome) })),
});

const total = z.object({
  menu_name: z.string(),
  spec_name: z.string().nullable(),
  unit: z.string().nullable(),
  planned: z.int(),
  handed: z.int(),
  /** Planned, and not yet handed to the user whom it was planned for. */
  remaining: z.int(),
});
export type Total = z.output<typeof total>;

const totals = z.object({
  customer: named,
  from: isoDate,
  to: isoDate,
  today: isoDate,
  wards: z.array(named),
  by_ward: z.array(z.object({ ward_name: z.string(), totals: z.array(total) })),
  overall: z.array(total),
});
export type Totals = z.output<typeof totals>;

const totalsCall = {
  method: 'GET',
  who: STAFF,
  /** The period is today unless it is given. */
  input: z.object({
    customer_id: field.optional(field.ref('customers')),
    ward_id: field.optional(field.ref('wards')),
    from: field.optional(field.date),
    to: field.optional(field.date),
  }),
} as const;

export const getTotals = endpoint({
  ...totalsCall,
  name: 'distributions.totals',
  title: '配布の集計を表示',
  path: '/api/distributions/totals',
  output: record(totals),
});

export const exportTotals = endpoint({
  ...totalsCall,
  name: 'distributions.exportTotals',
  title: '配布の集計をCSVで出力',
  path: '/api/distributions/totals/export',
  output: download('text/csv; charset=utf-8'),
});

export const getPickingList = endpoint({
  ...totalsCall,
  name: 'distributions.pickingList',
  title: 'ピッキングリストを出力',
  path: '/api/distributions/picking-list',
  output: download('application/pdf'),
});

const distributionRow = z.object({
  id: z.int(),
  distributed_on: isoDate,
  contract_id: z.int(),
  contract_no: z.string(),
  user_name: z.string(),
  customer_name: z.string(),
  ward_name: z.string().nullable(),
  room: z.string().nullable(),
  menu_name: z.string(),
  price_type: oneOf(PriceType),
  spec_name: z.string().nullable(),
  quantity: z.int(),
  unit: z.string().nullable(),
  /** As priced, for goods charged by the piece on an accepted contract. */
  amount: z.int().nullable(),
  source: oneOf(DistributionSource),
  shipment_no: z.string().nullable(),
});
export type DistributionRow = z.output<typeof distributionRow>;

export const distributions = listEndpoints({
  name: 'distributions',
  noun: '配布',
  path: '/api/distributions',
  who: STAFF,
  filters: {
    user_id: field.optional(field.ref('people')),
    contract_id: field.optional(field.ref('contracts')),
    from: field.optional(field.date),
    to: field.optional(field.date),
    /** Only goods charged by the piece. */
    charged: field.flag,
  },
  sortKeys: ['distributed_on'],
  defaultSort: '-distributed_on',
  row: distributionRow,
});

const recipient = z.object({
  user: coded,
  today: isoDate,
  /** Those that the caller sees, the latest first. */
  contracts: z.array(
    z.object({
      id: z.int(),
      contract_no: z.string(),
      customer_id: z.int(),
      customer_name: z.string(),
      /** Neither cancelled nor ended. */
      live: z.boolean(),
      details: z.array(z.object({ menu_id: z.int(), spec_id: z.int().nullable() })),
    }),
  ),
});
export type Recipient = z.output<typeof recipient>;

/** The head of a user's pages about goods. */
export const getRecipient = endpoint({
  name: 'distributions.recipient',
  title: '利用者の配布・出荷を表示',
  method: 'GET',
  path: '/api/people/:id/goods',
  who: STAFF,
  input: z.object({ id: field.ref('people') }),
  output: record(recipient),
});
