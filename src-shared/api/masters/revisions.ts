import * as z from 'zod';
import { download, endpoint, noInput, record, saved } from '../kit/endpoint';
import * as field from '../kit/fields';
import { listEndpoints } from '../kit/list';
import { isoDate, isoMonth, oneOf } from '../kit/values';
import { ADMINS, HEAD_OFFICE } from '../../enums/roles';
import {
  PriceLetterState,
  RevisionMethod,
  RevisionReach,
  RoundingStep,
  Unrevised,
} from '../../enums/revisions';
import { Rounding, TaxBasis } from '../../enums/billing';

export const LETTERS_PER_FILE = 500;

const order = z.object({
  menu_ids: z
    .array(field.ref('menus'))
    .min(1, 'メニューを選んでください')
    .max(100, '100件までにしてください'),
  reach: field.choice(RevisionReach),
  /** Those chosen, or those left out. */
  customer_ids: z.array(field.ref('customers')).max(5_000).default([]),
  valid_from: field.date,
  method: field.choice(RevisionMethod),
  /** Negative lowers prices. Yen are as priced, with or without tax. */
  amount: field.change,
  /** For a percentage: how, and to how many yen. Left out, down to the yen. */
  rounding: field.optional(field.choice(Rounding)),
  step: field.optional(field.choice(RoundingStep)),
});
export type RevisionOrder = z.output<typeof order>;

const offer = z.object({ customer_name: z.string(), menu_name: z.string() });

const revisedPrice = offer.extend({
  old_price: z.int(),
  new_price: z.int(),
  /** Contracts that it concerns. */
  contracts: z.int(),
  difference: z.int(),
});
export type RevisedPrice = z.output<typeof revisedPrice>;

const totals = z.object({
  valid_from: isoDate,
  /** Such as +5%（10円単位で四捨五入）. */
  summary: z.string(),
  tax_basis: oneOf(TaxBasis),
  price_count: z.int(),
  facility_count: z.int(),
  user_count: z.int(),
  payer_count: z.int(),
  /** The first whole month at the new prices, and its difference as priced. Open stays are taken to go on. */
  month: isoMonth,
  difference: z.int(),
});
export type RevisionTotals = z.output<typeof totals>;

const preview = totals.extend({
  prices: z.array(revisedPrice),
  unrevised: z.array(offer.extend({ reason: oneOf(Unrevised) })),
  /** Stands for these prices. */
  digest: z.string(),
});
export type RevisionPreview = z.output<typeof preview>;

export const previewRevision = endpoint({
  name: 'price_revisions.preview',
  title: '一括改定の影響を確認',
  method: 'POST',
  readOnly: true,
  path: '/api/price-revisions/preview',
  who: ADMINS,
  input: order,
  output: record(preview),
});

export const applyRevision = endpoint({
  name: 'price_revisions.apply',
  title: '単価を一括改定',
  method: 'POST',
  path: '/api/price-revisions',
  who: ADMINS,
  input: order.extend({
    /** The preview's. If any old or new price has changed since, the answer is 409. */
    digest: field.text(64),
    /** Added to every letter and notice. */
    message: field.optional(field.paragraph(400)),
  }),
  output: saved,
});

const revision = totals.extend({
  id: z.int(),
  menu_names: z.array(z.string()),
  made_on: isoDate,
  made_by: z.string(),
  withdrawn_on: isoDate.nullable(),
});
export type Revision = z.output<typeof revision>;

export const getRevisions = endpoint({
  name: 'price_revisions.list',
  title: '一括改定の一覧を表示',
  method: 'GET',
  path: '/api/price-revisions',
  who: HEAD_OFFICE,
  input: noInput,
  output: record(z.array(revision)),
});

const oneRevision = z.object({ id: field.ref('price_revisions') });

export const getRevision = endpoint({
  name: 'price_revisions.show',
  title: '一括改定を表示',
  method: 'GET',
  path: '/api/price-revisions/:id',
  who: HEAD_OFFICE,
  input: oneRevision,
  output: record(
    revision.extend({
      message: z.string().nullable(),
      /** One that no longer `stands` has been corrected or withdrawn since. */
      prices: z.array(revisedPrice.extend({ stands: z.boolean() })),
      files: z.array(z.object({ number: z.int(), letters: z.int() })),
      notified: z.int(),
      /** In no file, and not told by mail or SMS. */
      waiting: z.int(),
    }),
  ),
});

export const withdrawRevision = endpoint({
  name: 'price_revisions.withdraw',
  title: '一括改定を取消',
  method: 'POST',
  path: '/api/price-revisions/:id/withdraw',
  who: ADMINS,
  input: oneRevision.extend({ reason: field.text(200) }),
  output: saved,
});

export const fileLetters = endpoint({
  name: 'price_revisions.file',
  title: '料金改定のお知らせの印刷ファイルを作成',
  method: 'POST',
  path: '/api/price-revisions/:id/files',
  who: HEAD_OFFICE,
  input: oneRevision,
  output: record(z.object({ number: z.int(), letters: z.int() })),
});

export const getLetterFile = endpoint({
  name: 'price_revisions.pdf',
  title: '料金改定のお知らせをまとめて出力',
  method: 'GET',
  path: '/api/price-revisions/:id/files/:number',
  who: HEAD_OFFICE,
  input: oneRevision.extend({ number: field.integer(1, 99_999) }),
  output: download('application/pdf'),
});

const letterRow = z.object({
  id: z.int(),
  payer_id: z.int(),
  label: z.string(),
  recipient_name: z.string(),
  recipient_postal_code: z.string().nullable(),
  recipient_address: z.string().nullable(),
  phone: z.string().nullable(),
  state: oneOf(PriceLetterState),
  file_number: z.int().nullable(),
});
export type PriceLetterRow = z.output<typeof letterRow>;

export const priceLetters = listEndpoints({
  name: 'price_letters',
  noun: 'お知らせの宛先',
  path: '/api/price-letters',
  who: HEAD_OFFICE,
  filters: {
    revision_id: field.optional(field.ref('price_revisions')),
    state: field.optional(field.choice(PriceLetterState)),
  },
  sortKeys: ['id'],
  defaultSort: 'id',
  row: letterRow,
});

export const getLetterPdf = endpoint({
  name: 'price_letters.pdf',
  title: '料金改定のお知らせを出力',
  method: 'GET',
  path: '/api/price-letters/:id/pdf',
  who: HEAD_OFFICE,
  input: z.object({ id: field.ref('price_letters') }),
  output: download('application/pdf'),
});
