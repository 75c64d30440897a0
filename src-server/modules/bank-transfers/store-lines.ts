import { groupBy, present, unique } from '@shared/collections';
import type { Transfer } from '../../adapters/zengin/transfer-file';
import type { Context } from '../../core/context';
import { insertManyWithIds, isAnyOf, updateMany } from '../../db/bulk';
import { nameKeyOf } from './payer-name';

const MARKS = ['account', 'reference', 'balance_after'] as const;

type Marks = Pick<Transfer, (typeof MARKS)[number]>;
type Keyed = Pick<Transfer, 'booked_on' | 'amount' | 'is_cancellation'> & { name_key: string };

export interface NewLine {
  id: number;
  line: number;
  /** An earlier file had one just like it, but for its number or the balance. */
  hasTwin: boolean;
}

const keyOf = ({ booked_on, amount, name_key, is_cancellation }: Keyed): string =>
  [booked_on, amount, is_cancellation, name_key].join(' ');
const agree = (a: Marks, b: Marks): boolean =>
  MARKS.every((mark) => a[mark] === null || b[mark] === null || a[mark] === b[mark]);
const proven = (a: Marks, b: Marks): boolean =>
  agree(a, b) &&
  (['reference', 'balance_after'] as const).some((mark) => a[mark] !== null && a[mark] === b[mark]);

/**
 * Stores the lines that no earlier file brought. Each stored line accounts for one line of a file at most,
 * so two identical transfers both count, and a repeat of either file adds nothing.
 */
export async function storeLines(
  ctx: Context,
  transfers: readonly Transfer[],
  fileId: number,
): Promise<NewLine[]> {
  const stored = await ctx
    .from('bank_lines')
    .select(['id', 'booked_on', 'amount', 'name_key', 'is_cancellation', ...MARKS])
    .where(isAnyOf('booked_on', unique(transfers.map(({ booked_on }) => booked_on))))
    .orderBy('id')
    .execute();
  const unclaimed: Map<string, typeof stored> = groupBy(stored, keyOf);
  const learnt: (Marks & { id: number })[] = [];

  let fresh = transfers.map((transfer) => ({ ...transfer, name_key: nameKeyOf(transfer.payer_name) }));
  for (const isSame of [proven, agree]) {
    fresh = fresh.filter((transfer) => {
      const alike = unclaimed.get(keyOf(transfer)) ?? [];
      const at = alike.findIndex((line) => isSame(line, transfer));
      if (at === -1) return true;
      const line = present(alike.splice(at, 1)[0]);
      // Or a line from a statement would pass for each of two numbered ones in turn.
      if (MARKS.some((mark) => line[mark] === null && transfer[mark] !== null)) {
        learnt.push({
          id: line.id,
          account: line.account ?? transfer.account,
          reference: line.reference ?? transfer.reference,
          balance_after: line.balance_after ?? transfer.balance_after,
        });
      }
      return false;
    });
  }

  await updateMany(ctx.db, 'bank_lines', learnt);
  const ids = await insertManyWithIds(
    ctx.db,
    'bank_lines',
    fresh.map(({ line, ...transfer }) => ({ ...transfer, company_id: ctx.companyId, file_id: fileId })),
  );
  return fresh.map((transfer, index) => ({
    id: present(ids[index]),
    line: transfer.line,
    hasTwin: (unclaimed.get(keyOf(transfer)) ?? []).length > 0,
  }));
}
