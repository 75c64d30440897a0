// The stays that are written rather than drawn, each to show one thing that happens in real life.
import { PaymentType } from '@shared/enums/billing';
import { EndReason, ExclusionReason, ProcessStatus } from '@shared/enums/contracts';
import { Gender, Relationship } from '@shared/enums/people';
import { addDays, countDays, type IsoDate } from '@shared/japanese/calendar';
import type { Dice } from './dice';
import { MIDORI, SAKURA } from './operators';
import { familyOf } from './people';
import type { Calendar, Person, Stay } from './types';

const ICHIRO: Person = {
  name: '佐藤 一郎',
  kana: 'サトウ イチロウ',
  postal_code: '1900022',
  address: '東京都立川市錦町7-12-3',
  phone: '0440010001',
  mobile: '09000000001',
};

/** The demo contractor's mother: contract 1. */
function mother(on: Calendar): Stay {
  const { absence, otherHospital } = ExclusionReason;
  const start_on = on(-5, 20);
  return {
    part: 'mother',
    facility: SAKURA,
    ward: '3階東病棟',
    room: '305',
    user: { name: '佐藤 花子', kana: 'サトウ ハナコ', birthday: '1940-03-05', gender: Gender.female },
    contractor: ICHIRO,
    relationship: Relationship.child,
    payment_type: PaymentType.store,
    habit: 'part',
    opening: countDays(start_on, on(-5, 31)) * 550 - 550,
    details: [
      { menu: 'A', start_on, end_on: on(-1, 17) },
      { menu: 'C', start_on: on(-1, 18), end_on: null },
      { menu: 'D2', start_on: on(-4, 10), end_on: on(-1, 5) },
      { menu: 'L', start_on: on(-3, 1), end_on: null },
      { menu: 'W', start_on: on(-2, 12), end_on: null },
    ],
    absences: [
      { start_on: on(-5, 26), end_on: on(-5, 26), reason: absence },
      { start_on: on(-4, 14), end_on: on(-4, 15), reason: absence },
      { start_on: on(-3, 21), end_on: on(-3, 23), reason: otherHospital, reported_on: on(-2, 15) },
      { start_on: on(-2, 26), end_on: on(-2, 27), reason: absence, reported_on: on(-1, 14) },
      { start_on: on(-1, 10), end_on: on(-1, 12), reason: absence },
      { start_on: on(0, 7), end_on: on(0, 8), reason: absence },
    ],
    handOuts: [
      { menu: 'E', on: on(-4, 3), quantity: 1 },
      { menu: 'S', on: on(-1, 20), quantity: 1 },
      { menu: 'E', on: on(0, 1), quantity: 1 },
    ],
    move: { on: on(-1, 18), ward: '4階西病棟', room: '412' },
  };
}

export function storiesOf(dice: Dice, on: Calendar, today: IsoDate): Stay[] {
  const stay = (start_on: IsoDate, end_on: IsoDate | null, rest: Partial<Stay> = {}): Stay => ({
    facility: SAKURA,
    ward: '3階東病棟',
    room: String(300 + dice.between(6, 18)),
    ...(rest.user ? { user: rest.user } : familyOf(dice)),
    payment_type: PaymentType.store,
    habit: 'prompt',
    details: [{ menu: 'A', start_on, end_on }],
    end_reason: EndReason.discharge,
    ...rest,
  });
  const atMidori = { facility: MIDORI, ward: MIDORI.wards[0], room: '108' };
  const transferred = familyOf(dice);
  const father = { name: '佐藤 正治', kana: 'サトウ ショウジ', birthday: '1937-11-18', gender: Gender.male };
  const yoshida = { name: '𠮷田 正', kana: 'ヨシダ タダシ', birthday: '1936-07-19', gender: Gender.male };
  const kazuko = {
    name: '𠮷田 和子',
    kana: 'ヨシダ カズコ',
    postal_code: '1860002',
    address: '東京都国立市東8-4-16',
    phone: '0440010003',
  };
  const shigeru = {
    kana: 'タカハシ シゲル',
    birthday: '1952-08-15',
    gender: Gender.male,
    postal_code: '1850012',
    mobile: '09000000004',
  };
  const { received, inProgress, returned, cancelled } = ProcessStatus;

  return [
    mother(on),
    stay(on(-3, 8), null, {
      ...atMidori,
      room: '112',
      user: father,
      contractor: ICHIRO,
      relationship: Relationship.child,
      payment_type: PaymentType.transfer,
      details: [
        { menu: 'A', start_on: on(-3, 8), end_on: null },
        { menu: 'D1', start_on: on(-3, 8), end_on: null },
      ],
    }),
    stay(on(-3, 5), null, {
      part: 'late absence',
      user: yoshida,
      contractor: kazuko,
      relationship: Relationship.spouse,
      payment_type: PaymentType.debit,
    }),
    // One man, registered twice.
    stay(on(-4, 6), on(-4, 22), {
      user: { ...shigeru, name: '髙橋 茂', address: '東京都国分寺市本町7-2-9' },
    }),
    stay(on(-1, 9), null, { user: { ...shigeru, name: '高橋　茂', address: '国分寺市本町7丁目2番9号' } }),
    // Ends that were reported after the close, and so became credit notes.
    stay(on(-4, 18), on(-3, 24), {
      part: 'refunded',
      end_reported_on: on(-2, 12),
      payment_type: PaymentType.transfer,
    }),
    stay(on(-3, 2), on(-3, 27), { end_reported_on: on(-2, 20) }),
    stay(on(-2, 3), on(-2, 25), { end_reported_on: on(-1, 11) }),
    // A start that was reported after the close.
    stay(on(-3, 26), on(-2, 9), { reported_on: on(-2, 10) }),
    stay(on(-2, 4), on(-2, 21), { habit: 'over', payment_type: PaymentType.transfer }),
    stay(on(-6, 11), null, { habit: 'never', opening: 27_500 }),
    stay(on(-4, 2), on(-4, 7), { part: 'written off', habit: 'never' }),
    stay(on(-2, 1), null, { part: 'moved house', habit: 'never' }),
    stay(on(-4, 9), null, { part: 'closed account', payment_type: PaymentType.debit }),
    stay(on(-1, 21), null, { part: 'new account', payment_type: PaymentType.debit }),
    // A transfer, whose day both hospitals charge.
    stay(on(-2, 14), on(-1, 13), { ...transferred, end_reason: EndReason.transfer }),
    stay(on(-1, 13), null, { ...transferred, ...atMidori }),
    stay(on(-2, 8), null, {
      absences: [{ start_on: on(-1, 27), end_on: null, reason: ExclusionReason.otherHospital }],
    }),
    stay(on(-1, 4), on(-1, 28), { part: 'unconfirmed' }),
    stay(on(-1, 26), null, { status: returned }),
    stay(on(-1, 15), null, { status: cancelled }),
    stay(addDays(today, -2), null, { status: inProgress, ...atMidori }),
    stay(addDays(today, -1), null, { status: received }),
    stay(today, null, {
      part: 'emergency',
      status: received,
      user: { name: '大久保 ミツ', kana: 'オオクボ ミツ' },
    }),
    stay(addDays(today, 3), null, { reported_on: today }),
  ];
}
