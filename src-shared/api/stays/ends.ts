// The check of ends. One is reported, moved or confirmed by the `end` and `end_detail` changes.
import * as z from 'zod';
import { EndReason } from '../../enums/contracts';
import { EndState } from '../../enums/reception';
import { HEAD_OFFICE, STAFF } from '../../enums/roles';
import { effect, endChange } from './changes';
import { endpoint, record } from '../kit/endpoint';
import * as field from '../kit/fields';
import { listEndpoints } from '../kit/list';
import { isoDate, oneOf } from '../kit/values';
import { bulkOutcome, ticked } from '../kit/bulk';
import { monthQuote } from '../masters/tariffs';

const endRow = z.object({
  id: z.int(),
  contract_id: z.int(),
  /** The contract's. */
  version: z.int(),
  contract_no: z.string(),
  user_name: z.string(),
  user_kana: z.string().nullable(),
  customer_name: z.string(),
  ward_name: z.string().nullable(),
  room: z.string().nullable(),
  /** A contract's plan, or a detail's menu. */
  menu_name: z.string().nullable(),
  start_on: isoDate,
  end_on: isoDate.nullable(),
  end_reason: oneOf(EndReason).nullable(),
  state: oneOf(EndState),
});
export type EndRow = z.output<typeof endRow>;

function endList(name: string, noun: string, path: string) {
  return listEndpoints({
    name,
    noun,
    path,
    who: STAFF,
    filters: {
      state: field.optional(field.choice(EndState)),
      end_reason: field.optional(field.choice(EndReason)),
      customer_id: field.optional(field.ref('customers')),
    },
    sortKeys: ['end_on', 'start_on'],
    defaultSort: '-start_on',
    row: endRow,
  });
}

export const contractEnds = endList('contractEnds', '契約の終了', '/api/ends/contracts');

/** Details that run, and those that were ended by themselves. */
export const detailEnds = endList('detailEnds', '明細の終了', '/api/ends/contract-details');

export const getDetailEnd = endpoint({
  name: 'detailEnds.get',
  title: '明細の終了を表示',
  method: 'GET',
  path: '/api/ends/contract-details/:id',
  who: STAFF,
  input: z.object({ id: field.ref('contract_details') }),
  output: record(endRow),
});

export const previewEnd = endpoint({
  name: 'ends.preview',
  title: '終了する月の請求額を試算',
  method: 'POST',
  path: '/api/contracts/:id/end/preview',
  readOnly: true,
  who: STAFF,
  input: z.object({ id: field.ref('contracts'), change: endChange }),
  output: record(z.object({ effect, final: monthQuote })),
});

export const confirmContractEnds = endpoint({
  name: 'contractEnds.confirm',
  title: '契約の終了をまとめて確認',
  method: 'POST',
  path: '/api/ends/contracts/confirm',
  who: HEAD_OFFICE,
  input: z.object({ items: ticked('contracts') }),
  output: bulkOutcome,
});

export const confirmDetailEnds = endpoint({
  name: 'detailEnds.confirm',
  title: '明細の終了をまとめて確認',
  method: 'POST',
  path: '/api/ends/contract-details/confirm',
  who: HEAD_OFFICE,
  input: z.object({ items: ticked('contract_details') }),
  output: bulkOutcome,
});
