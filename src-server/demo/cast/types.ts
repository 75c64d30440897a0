import type { MenuKind, PaymentType, PriceType, TaxCategory } from '@shared/enums/billing';
import type { EndReason, ExclusionReason, ProcessStatus } from '@shared/enums/contracts';
import type { BillType, CustomerType } from '@shared/enums/office';
import type { Gender, Relationship } from '@shared/enums/people';
import type { IsoDate, Period } from '@shared/japanese/calendar';
import type { NewCompany } from '../../modules/office/company/create-company';

/** A date by its month, where 0 is this one and -1 the last, and its day. */
export type Calendar = (month: number, day: number) => IsoDate;

export interface Place {
  postal_code: string;
  address: string;
  phone: string;
}

export interface Person extends Partial<Place> {
  name: string;
  kana: string;
  birthday?: IsoDate;
  gender?: Gender;
  mobile?: string;
}

export interface Menu {
  code: string;
  name: string;
  service: string;
  kind: MenuKind;
  price_type: PriceType;
  tax_category: TaxCategory;
}

export interface Facility extends Place {
  code: string;
  name: string;
  customer_type: CustomerType;
  bill_type: BillType;
  relation?: Place & { name: string };
  wards: readonly [string, ...string[]];
  /** By menu code. */
  prices: Record<string, number>;
  /** New prices from the 16th of the last closed month. */
  raised?: Record<string, number>;
  /** How many stays are made up for it, and their usual length in days. */
  crowd: { size: number; days: number };
}

/** How a payer treats each invoice. */
export type Habit = 'prompt' | 'slow' | 'part' | 'over' | 'never';

/** All that will ever happen in one contract. The timeline enters each fact once its day has come. */
export interface Stay {
  facility: Facility;
  ward: string;
  room: string;
  user: Person;
  contractor?: Person;
  relationship?: Relationship;
  payment_type: PaymentType;
  habit: Habit;
  details: [Period & { menu: string }, ...(Period & { menu: string })[]];
  end_reason?: EndReason;
  absences?: { start_on: IsoDate; end_on: IsoDate | null; reason: ExclusionReason; reported_on?: IsoDate }[];
  handOuts?: { menu: string; on: IsoDate; quantity: number }[];
  move?: { on: IsoDate; ward: string; room: string };
  opening?: number;
  /** For what reached the office late. */
  reported_on?: IsoDate;
  end_reported_on?: IsoDate;
  /** For an application that was not accepted. */
  status?: ProcessStatus;
  /** A name for scenes to find it by. */
  part?: string;
}

export interface Operator {
  company: NewCompany;
  issuer: Place & { bank_account: string };
  facilities: readonly [Facility, ...Facility[]];
}
