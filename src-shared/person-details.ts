// What is kept of a person beside their name. Answers, lists, merges, imports and the log all follow this table.
import * as z from 'zod';
import * as field from './api/kit/fields';
import { isoDate, oneOf } from './api/kit/values';
import { Gender } from './enums/people';
import { formatDate, formatPostalCode } from './japanese/format';
import { formatPhone } from './japanese/phone';

interface Detail<Value, Typed> {
  label: string;
  input: ReturnType<typeof field.optional<Value, Typed>>;
  stored: z.ZodNullable<z.ZodType<Value, Value>>;
  show: (value: Value) => string;
}

function detail<Value, Typed>(
  label: string,
  input: z.ZodType<Value, Typed>,
  stored: z.ZodType<NoInfer<Value>, NoInfer<Value>>,
  show: (value: NoInfer<Value>) => string,
): Detail<Value, Typed> {
  return { label, input: field.optional(input), stored: stored.nullable(), show };
}

/** An application or a file gives these for the user. */
export const IDENTITY = {
  birthday: detail('生年月日', field.date, isoDate, formatDate),
  gender: detail('性別', field.choice(Gender), oneOf(Gender), Gender.labelOf),
};

/** And these for whoever signs. */
export const CONTACT = {
  postal_code: detail('郵便番号', field.postalCode, z.string(), formatPostalCode),
  address: detail('住所', field.address, z.string(), String),
  phone: detail('電話番号', field.phone, z.string(), formatPhone),
  mobile: detail('携帯番号', field.mobile, z.string(), formatPhone),
};

export const DETAILS = { ...IDENTITY, ...CONTACT };
export type DetailName = keyof typeof DETAILS;
export type Details = { [Name in DetailName]: z.output<(typeof DETAILS)[Name]['stored']> };

export const namesOf = <Table extends object>(table: Table): (keyof Table)[] =>
  Object.keys(table) as (keyof Table)[];

/** Some details as fields of a request or of an answer. */
export function shapeOf<Table extends Record<string, Record<Side, unknown>>, Side extends 'input' | 'stored'>(
  table: Table,
  side: Side,
): { [Name in keyof Table]: Table[Name][Side] } {
  const fields = Object.entries(table).map(([name, each]) => [name, each[side]]);
  return Object.fromEntries(fields) as { [Name in keyof Table]: Table[Name][Side] };
}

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
