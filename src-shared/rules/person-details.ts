// What is kept of a person beside their name. Answers, lists, merges, imports and the log all follow this table.
import * as z from 'zod';
import * as field from '../api/kit/fields';
import { formatPostalCode } from '../japanese/format';
import { formatPhone } from '../japanese/phone';
import { detail, IDENTITY, namesOf } from './person-identity';

/** An application or a file gives these for whoever signs. */
export const CONTACT = {
  postal_code: detail('郵便番号', field.postalCode, z.string(), formatPostalCode),
  address: detail('住所', field.address, z.string(), String),
  phone: detail('電話番号', field.phone, z.string(), formatPhone),
  mobile: detail('携帯番号', field.mobile, z.string(), formatPhone),
};

export const DETAILS = { ...IDENTITY, ...CONTACT };
export type DetailName = keyof typeof DETAILS;
export type Details = { [Name in DetailName]: z.output<(typeof DETAILS)[Name]['stored']> };

export const NO_DETAILS = Object.fromEntries(namesOf(DETAILS).map((name) => [name, null])) as Record<
  DetailName,
  null
>;

export function showDetail(name: DetailName, value: unknown): string | null {
  return value === null ? null : DETAILS[name].show(value as never);
}

/** Labels and words, for a list of facts. A blank one is left out. */
export function factsOf<Name extends DetailName>(
  person: Pick<Details, Name>,
  names: readonly Name[],
): Record<string, string | false> {
  return Object.fromEntries(
    names.map((name) => [DETAILS[name].label, showDetail(name, person[name]) ?? false]),
  );
}
