import { sql } from 'kysely';
import { change, type ChangeOf } from '@shared/api/changes';
import { RequestStatus } from '@shared/enums/contracts';
import { monthOf, type IsoDate } from '@shared/japanese/calendar';
import type { Context } from '../../../core/context';
import { isAnyOf } from '../../../db/bulk';
import { lateThrough, stateOfMonth, type BillingTerms } from '../../company/billing-terms';

export function isLate(terms: BillingTerms, date: IsoDate, today: IsoDate): boolean {
  const last = lateThrough(terms, today);
  return last !== null && monthOf(date) <= last && stateOfMonth(terms, monthOf(date)) !== 'unbilled';
}

export const cellKey = (contractId: number, menuId: number): string => `${contractId} ${menuId}`;

export interface Waiting {
  /** A figure from the sheet, without the received goods. */
  entry?: ChangeOf<'set_distribution'> & { id: number };
  received: number;
}

/** A day's entries that wait for head office, by `cellKey`. */
export async function loadWaiting(
  { db }: Context,
  contracts: readonly { id: number }[],
  date: IsoDate,
): Promise<ReadonlyMap<string, Waiting>> {
  const requests = await db
    .selectFrom('change_requests')
    .select(['id', 'contract_id', 'change'])
    .where(
      isAnyOf(
        'contract_id',
        contracts.map(({ id }) => id),
      ),
    )
    .where('status', '=', RequestStatus.pending)
    .where(sql<boolean>`change ->> 'distributed_on' = ${date}`)
    .orderBy('id')
    .execute();
  const cells = new Map<string, Waiting>();
  for (const { id, contract_id, change: stored } of requests) {
    const asked = change.parse(stored);
    if (asked.kind !== 'set_distribution' && asked.kind !== 'receive_item') continue;
    const key = cellKey(contract_id, asked.menu_id);
    const cell = cells.get(key) ?? { received: 0 };
    if (asked.kind === 'receive_item') cell.received += asked.quantity;
    else cell.entry = { ...asked, id };
    cells.set(key, cell);
  }
  return cells;
}
