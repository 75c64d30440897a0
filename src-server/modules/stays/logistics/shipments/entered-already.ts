// A parcel's goods are often entered on the sheet before anyone records its receipt.
import { sum, unique } from '@shared/kit/collections';
import { RequestStatus } from '@shared/enums/contracts';
import { covers, type Period } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import type { Overlap } from '@server/db/tables/logistics';
import { enteredOn } from '../../changes/hand-outs';
import { enter } from '../../changes/make-change';
import { planChange } from '../../changes/plan-change';
import { settleRequest } from '../../stay/settle-request';
import type { Stay } from '../../stay/stay';
import { loadStay } from '../../stay/stay-store';
import type { Held } from './record-step';

/** The sheet's entries of the parcel's goods while it was on its way, latest first. */
export function overlapsWith(
  stay: Stay,
  items: readonly { menu_id: number; quantity: number }[],
  onItsWay: Period,
): Overlap[] {
  const days = unique(stay.distributions.map(({ distributed_on }) => distributed_on))
    .filter((day) => covers(onItsWay, day))
    .sort()
    .reverse();
  return unique(items.map(({ menu_id }) => menu_id)).flatMap((menu_id) => {
    let left = sum(items, (item) => (item.menu_id === menu_id ? item.quantity : 0));
    return days.flatMap((distributed_on): Overlap[] => {
      const entered = enteredOn(stay, menu_id, distributed_on);
      const total = sum(entered, ({ quantity }) => quantity);
      const count = Math.min(left, total);
      left -= count;
      const rest = { menu_id, spec_id: entered[0]?.spec_id ?? null, quantity: total - count, distributed_on };
      return count === 0 ? [] : [{ count, change: { kind: 'set_distribution', ...rest } }];
    });
  });
}

/** Gives the sheet back what a receipt took from it. Those goods were handed out, whatever became of the parcel. */
export async function putBack(ctx: Context, { contract, shipment }: Held, reason: string): Promise<void> {
  for (const { count, change, requested } of shipment.replaced) {
    if (requested) {
      const request = await ctx
        .from('change_requests')
        .select(['id', 'status'])
        .where('contract_id', '=', contract.id)
        .where('change', '=', change)
        .orderBy('id', 'desc')
        .executeTakeFirstOrThrow();
      if (request.status === RequestStatus.pending)
        await settleRequest(ctx, contract, request.id, RequestStatus.declined, reason);
      if (request.status !== RequestStatus.accepted) continue;
    }
    const entered = enteredOn(await loadStay(ctx.db, contract), change.menu_id, change.distributed_on);
    const quantity = count + sum(entered, (each) => each.quantity);
    const spec_id = entered[0]?.spec_id ?? change.spec_id;
    await enter(ctx, await planChange(ctx, contract, { ...change, spec_id, quantity }), reason);
  }
}
