import { sql, type RawBuilder, type SqlBool } from 'kysely';
import * as api from '@shared/api/stays/ends';
import { present } from '@shared/kit/collections';
import type { EndState } from '@shared/enums/reception';
import type { Context } from '@server/core/context';
import { equalTo, implementList } from '@server/core/list';
import { find } from '@server/core/records';
import { implement } from '@server/core/use-case';
import { detailEndWaits, endWaits, isAccepted } from '../stay/contract-conditions';
import { contractMatches } from '../stay/contract-search';
import { contractEndRows, detailEndRows, END_COLUMNS } from './end-rows';

type Conditions = Record<EndState | 'any', RawBuilder<SqlBool>>;

const CONTRACT_IN: Conditions = {
  waiting: endWaits,
  confirmed: sql`(contracts.end_on is not null and contracts.end_confirmed)`,
  open: sql`contracts.end_on is null`,
  any: sql`true`,
};

const DETAIL_IN: Conditions = {
  waiting: detailEndWaits,
  confirmed: sql`(end_reason is not null and end_confirmed and end_on is not null)`,
  open: sql`end_on is null`,
  any: sql`(end_on is null or end_reason is not null)`,
};

function isWanted(ctx: Context, q: string | null, customer_id: number | null): RawBuilder<SqlBool> {
  return sql`${isAccepted} and ${equalTo({ customer_id })} and ${q === null ? sql`true` : contractMatches(ctx, q)}`;
}

const sorts = { end_on: 'end_on', start_on: 'start_on' };

export const contractEnds = implementList(api.contractEnds, {
  matches: (ctx, { q, state, end_reason, customer_id }) =>
    ctx
      .from('contracts')
      .select('contracts.id')
      .where(isWanted(ctx, q, customer_id))
      .where(equalTo({ end_reason }))
      .where(CONTRACT_IN[state ?? 'any']),
  sorts,
  rows: contractEndRows,
  csv: END_COLUMNS,
});

export const detailEnds = implementList(api.detailEnds, {
  matches: (ctx, { q, state, end_reason, customer_id }) =>
    ctx
      .from('contract_details')
      .select('contract_details.id')
      .where(
        'contract_id',
        'in',
        ctx
          .from('contracts')
          .select('contracts.id')
          .where(isWanted(ctx, q, customer_id)),
      )
      .where(equalTo({ end_reason }))
      .where(DETAIL_IN[state ?? 'any']),
  sorts,
  rows: detailEndRows,
  csv: END_COLUMNS,
});

export const getDetailEnd = implement(api.getDetailEnd, async (ctx, { id }) => {
  await find(ctx, 'contract_details', id);
  return { data: present((await detailEndRows(ctx, [id]))[0]) };
});
