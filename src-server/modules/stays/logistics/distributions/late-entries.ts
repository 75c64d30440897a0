import { sql } from 'kysely';
import { change, type ChangeOf } from '@shared/api/stays/changes';
import { RequestStatus } from '@shared/enums/contracts';
import { monthOf, type IsoDate } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import { isAnyOf } from '@server/db/bulk';
import type { ContractId } from '@server/db/known';
import { lateThrough, stateOfMonth, type BillingTerms } from '@server/modules/office/company/billing-terms';

export function isLate(terms: BillingTerms, date: IsoDate, today: IsoDate): boolean {
  const last = lateThrough(terms, today);
  return last !== null && monthOf(date) <= last && stateOfMonth(terms, monthOf(date)) !== 'unbilled';
}

export const cellKey = (contractId: number, menuId: number): string => `${contractId} ${menuId}`;

export interface Waiting {
  /** A figure from the sheet, without the received goods. */
  entry?: ChangeOf<'set_distribution'> & { id: number };
  received: number;
  /** The last figure asked for, if it was declined. */
  declined?: number;
}

/** A day's entries that wait for head office, by `cellKey`. */
export async function loadWaiting(
  { db }: Context,
  contracts: readonly { id: ContractId }[],
  date: IsoDate,
): Promise<ReadonlyMap<string, Waiting>> {
  const requests = await db
    .selectFrom('change_requests')
    .select(['id', 'contract_id', 'change', 'status'])
    .where(
      isAnyOf(
        'contract_id',
        contracts.map(({ id }) => id),
      ),
    )
    .where(sql<boolean>`change ->> 'distributed_on' = ${date}`)
    .orderBy('id')
    .execute();
  const cells = new Map<string, Waiting>();
  for (const { id, contract_id, change: stored, status } of requests) {
    const asked = change.parse(stored);
    if (asked.kind !== 'set_distribution' && asked.kind !== 'receive_item') continue;
    const key = cellKey(contract_id, asked.menu_id);
    const cell = cells.get(key) ?? { received: 0 };
    const pending = status === RequestStatus.pending;
    if (asked.kind === 'receive_item') cell.received += pending ? asked.quantity : 0;
    else {
      if (pending) cell.entry = { ...asked, id };
      cell.declined = status === RequestStatus.declined ? asked.quantity + cell.received : undefined;
    }
    cells.set(key, cell);
  }
  return cells;
}
