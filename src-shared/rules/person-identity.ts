// The part of `person-details.ts` that the poster's first page needs. Writing a telephone number takes a large library.
import * as z from 'zod';
import * as field from '../api/kit/fields';
import { isoDate, oneOf } from '../api/kit/values';
import { Gender } from '../enums/people';
import { formatDate } from '../japanese/format';

interface Detail<Value, Typed> {
  label: string;
  input: ReturnType<typeof field.optional<Value, Typed>>;
  stored: z.ZodNullable<z.ZodType<Value, Value>>;
  show: (value: Value) => string;
}

export function detail<Value, Typed>(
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
