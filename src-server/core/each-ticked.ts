import type { BulkOutcome } from '@shared/api/kit/bulk';
import { indexBy } from '@shared/kit/collections';
import { Refusal } from './refusal';

export const CHANGED_SINCE = '一覧を表示した後に、ほかの人が更新しました。';

export function causeOf({ errors, message }: Refusal): string {
  return Object.values(errors ?? {}).flat()[0] ?? message;
}

/**
 * Does what can be done, and says why not of the rest. `work` must refuse before it writes. Items go in order
 * of id, so that two clerks with the same rows take their locks in the same order.
 */
export async function eachOf<Item extends { id: number }>(
  items: readonly Item[],
  work: (item: Item) => Promise<void>,
): Promise<BulkOutcome> {
  const outcome: BulkOutcome = { done: [], refused: [] };
  for (const item of [...indexBy(items, ({ id }) => id).values()].sort((a, b) => a.id - b.id)) {
    try {
      await work(item);
      outcome.done.push(item.id);
    } catch (error) {
      if (!(error instanceof Refusal) || error.status === 404) throw error;
      outcome.refused.push({ id: item.id, why: causeOf(error) });
    }
  }
  return outcome;
}
