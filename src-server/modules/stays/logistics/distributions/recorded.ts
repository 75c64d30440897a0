import { sum } from '@shared/kit/collections';
import type { IsoDate } from '@shared/japanese/calendar';
import { stampOf, type Recorded } from '@shared/rules/sheet-cell';
import { enteredOn } from '../../changes/hand-outs';
import type { Stay } from '../../stay/stay';
import type { Waiting } from './late-entries';

/** A cell's figure counts the day's received goods, so that entering them again adds nothing. */
export function recordedOn(
  stay: Stay,
  menuId: number,
  date: IsoDate,
  waiting: Waiting | undefined,
): Recorded {
  const entered = enteredOn(stay, menuId, date);
  const shipped = stay.distributions.filter(
    (each) => each.menu_id === menuId && each.distributed_on === date && each.shipment_item_id !== null,
  );
  const received = sum(shipped, (each) => each.quantity) + (waiting?.received ?? 0);
  const quantity = received + sum(entered, (each) => each.quantity);
  const spec_id = (entered[0] ?? shipped[0])?.spec_id ?? null;
  return {
    quantity,
    received,
    spec_id,
    stamp: quantity === 0 ? null : stampOf({ quantity, spec_id }, received),
  };
}
