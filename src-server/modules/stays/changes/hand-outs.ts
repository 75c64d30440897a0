// Changes to what a user has been handed. Each is pure: a stay in, a stay out.
import type { ChangeOf } from '@shared/api/stays/changes';
import type { IsoDate } from '@shared/japanese/calendar';
import { conflict, invalid } from '@server/core/refusal';
import { priceOn, type Tariff } from '@server/modules/masters/tariffs/tariff';
import type { Distribution, Stay } from '../stay/stay';
import { entryOf, replaced, requireWithin } from './entries';

type Goods = Pick<Distribution, 'menu_id' | 'spec_id' | 'quantity' | 'distributed_on'>;

function checked(stay: Stay, { menu_id, spec_id, quantity, distributed_on }: Goods, tariff: Tariff): Goods {
  requireWithin(stay, distributed_on, 'change.distributed_on');
  if (!priceOn(tariff, menu_id, distributed_on))
    throw invalid('change.menu_id', 'この法人には、配布日に適用される単価がありません');
  return { menu_id, spec_id, quantity, distributed_on };
}

export function handOut(stay: Stay, goods: Goods, tariff: Tariff, itemId: number | null = null): Stay {
  const added = {
    id: null,
    distribution_no: null,
    shipment_item_id: itemId,
    ...checked(stay, goods, tariff),
  };
  return { ...stay, distributions: [...stay.distributions, added] };
}

export function receiveItem(stay: Stay, change: ChangeOf<'receive_item'>, tariff: Tariff): Stay {
  if (stay.distributions.some(({ shipment_item_id }) => shipment_item_id === change.shipment_item_id))
    throw conflict('この品物の配布は、すでに記録されています。');
  return handOut(stay, change, tariff, change.shipment_item_id);
}

export function correctHandOut(stay: Stay, change: ChangeOf<'correct_distribution'>, tariff: Tariff): Stay {
  const entry = entryOf(stay.distributions, change.distribution_id);
  return { ...stay, distributions: replaced(stay.distributions, entry, checked(stay, change, tariff)) };
}

/** A day's entries of a menu, less those that a file or a shipment answers for. */
export function enteredOn({ distributions }: Stay, menuId: number, date: IsoDate): Distribution[] {
  return distributions.filter(
    (each) =>
      each.menu_id === menuId &&
      each.distributed_on === date &&
      each.distribution_no === null &&
      each.shipment_item_id === null,
  );
}

/** Replaces what has been entered for a menu and day. */
export function setHandOut(stay: Stay, change: ChangeOf<'set_distribution'>, tariff: Tariff): Stay {
  const entered = enteredOn(stay, change.menu_id, change.distributed_on);
  const kept = change.quantity === 0 ? undefined : entered[0];
  const rest = stay.distributions.filter((each) => each === kept || !entered.includes(each));
  if (kept) return { ...stay, distributions: replaced(rest, kept, checked(stay, change, tariff)) };
  return change.quantity === 0 ? { ...stay, distributions: rest } : handOut(stay, change, tariff);
}
