import { PaymentType } from '@shared/enums/billing';
import { EndReason, ExclusionReason } from '@shared/enums/contracts';
import { BillType } from '@shared/enums/office';
import { addDays, type IsoDate } from '@shared/japanese/calendar';
import type { Dice } from './dice';
import { familyOf } from './people';
import type { Calendar, Facility, Stay } from './types';

const WAYS_TO_PAY = [
  [PaymentType.store, 10],
  [PaymentType.debit, 5],
  [PaymentType.card, 2],
  [PaymentType.transfer, 2],
  [PaymentType.cash, 1],
] as const;

const HABITS = [
  ['prompt', 43],
  ['slow', 4],
  ['part', 1],
  ['never', 2],
] as const;

const ENDINGS = [
  [EndReason.discharge, 15],
  [EndReason.transfer, 3],
  [EndReason.death, 1],
  [EndReason.noLongerWanted, 1],
] as const;

/** The ordinary stays of a facility, from before the first close to the end of this month. */
export function crowdOf(dice: Dice, on: Calendar, facility: Facility): Stay[] {
  const { size, days } = facility.crowd;
  // The longer the stays, the more of them were already there when the books began.
  const residents = Math.round((size * days) / (days + 150));
  return Array.from({ length: size }, (_, index) => {
    const length = dice.between(Math.round(days / 8), days * 2);
    if (index >= residents)
      return stayOf(dice, facility, on(dice.between(-4, 0), dice.between(1, 28)), length);
    const before = dice.between(1, Math.min(days, 150));
    return stayOf(dice, facility, addDays(on(-4, 1), -before), before + length);
  });
}

function stayOf(dice: Dice, facility: Facility, start_on: IsoDate, length: number): Stay {
  const day = (offset: number): IsoDate => addDays(start_on, offset);
  const someDay = (): number => dice.between(1, Math.max(1, length - 4));
  const end_on = day(length);
  const consolidated = facility.bill_type !== BillType.user;

  const plan = dice.weighted([
    ['A', 6],
    ['B', 2],
    ['C', 2],
  ] as const);
  const changeAt = length > 14 && dice.percent(14) ? someDay() : null;
  const details: Stay['details'] = [
    { menu: plan, start_on, end_on: changeAt === null ? end_on : day(changeAt) },
  ];
  if (changeAt !== null)
    details.push({ menu: plan === 'A' ? 'B' : 'A', start_on: day(changeAt + 1), end_on });
  for (const [menu, chance] of [
    [dice.pick(['D1', 'D2']), 38],
    ['W', 15],
    ['L', 18],
  ] as const) {
    if (dice.percent(chance) && menu in facility.prices) details.push({ menu, start_on, end_on });
  }

  const wardIndex = dice.between(0, facility.wards.length - 1);
  const placeIn = (index: number): Pick<Stay, 'ward' | 'room'> => {
    const ward = facility.wards[index % facility.wards.length] ?? facility.wards[0];
    const floor = /^\d/.exec(ward)?.[0] ?? (index % facility.wards.length) + 1;
    return { ward, room: `${floor}${String(dice.between(1, 18)).padStart(2, '0')}` };
  };
  const away = someDay();
  return {
    facility,
    ...placeIn(wardIndex),
    ...familyOf(dice),
    payment_type: consolidated ? PaymentType.consolidated : dice.weighted(WAYS_TO_PAY),
    habit: dice.weighted(HABITS),
    details,
    end_reason: dice.weighted(ENDINGS),
    absences:
      length > 14 && dice.percent(18)
        ? [{ start_on: day(away), end_on: day(away + dice.between(0, 2)), reason: ExclusionReason.absence }]
        : [],
    handOuts: dice.percent(30)
      ? [{ menu: dice.pick(['S', 'E']), on: day(dice.between(0, 2)), quantity: 1 }]
      : [],
    move: length > 20 && dice.percent(12) ? { on: day(someDay()), ...placeIn(wardIndex + 1) } : undefined,
  };
}
