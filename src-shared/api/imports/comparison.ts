// A parallel run: the old system's totals for a month, held against ours.
import * as z from 'zod';
import { ADMINS } from '../../enums/roles';
import { answers } from './mappings';
import { findings, uploads } from './imports';
import { endpoint, record } from '../kit/endpoint';
import * as field from '../kit/fields';
import { isoMonth } from '../kit/values';

const difference = z.object({
  /** Null for a contract that only the old system knows. */
  contract_id: z.int().nullable(),
  contract_no: z.string(),
  user_name: z.string().nullable(),
  /** With tax. Null where that side has no total for the contract. */
  theirs: z.int().nullable(),
  ours: z.int().nullable(),
  /** Some day has no price, so ours is incomplete. */
  unpriced: z.boolean(),
});
export type Difference = z.output<typeof difference>;

export const gapOf = ({ ours, theirs }: Difference): number => (ours ?? 0) - (theirs ?? 0);

export function remarkOn({ contract_id, theirs, ours, unpriced }: Difference): string | null {
  if (contract_id === null) return '契約が登録されていません';
  if (unpriced) return '単価のない日があります';
  if (theirs === null) return '旧システムのファイルにありません';
  return ours === null ? 'この月の請求がありません' : null;
}

const comparison = findings.extend({
  month: isoMonth,
  /** Whether ours are the issued invoices rather than the preview. */
  closed: z.boolean(),
  theirs: z.int(),
  ours: z.int(),
  agreeing: z.int(),
  /** The largest first. */
  differences: z.array(difference),
});
export type Comparison = z.output<typeof comparison>;

/** It changes no bill, and saves only the mapping. With errors in the files, nothing is compared. */
export const compareTotals = endpoint({
  name: 'imports.compare',
  title: '旧システムの請求額と照合',
  method: 'POST',
  path: '/api/imports/comparison',
  who: ADMINS,
  multipart: true,
  input: z.object({ month: field.month, files: uploads, answers }),
  output: record(comparison),
});
