import * as z from 'zod';
import type { Role } from '../../enums/roles';
import { endpoint, record, saved, type Endpoint } from './endpoint';
import * as field from './fields';
import { listEndpoints, type List } from './list';

/** What every master's row has. */
export const masterRow = z.object({ id: z.int(), name: z.string(), version: z.int(), retired: z.boolean() });
export type MasterRow = z.output<typeof masterRow>;

interface MasterDefinition<Fields, Filters, Sort extends string, Row> {
  /** The table, which also names the calls. */
  table: string;
  noun: string;
  path: string;
  readers: readonly Role[];
  writers: readonly Role[];
  fields: Fields;
  filters: Filters;
  sortKeys: readonly [Sort, ...Sort[]];
  row: Row;
}

/** The calls of a plain master. There is none to delete: what may be in use is retired. */
export function masterEndpoints<
  Fields extends z.ZodRawShape,
  Filters extends z.ZodRawShape,
  const Sort extends string,
  Row extends z.ZodType<MasterRow>,
>({
  table,
  noun,
  path,
  readers,
  writers,
  fields,
  filters,
  sortKeys,
  row,
}: MasterDefinition<Fields, Filters, Sort, Row>) {
  const one = { id: field.ref(table) };
  const held = { ...one, version: field.version };
  const writing = { who: writers, output: saved };
  return {
    ...listEndpoints({
      ...{ name: table, noun, path, who: readers, sortKeys, row },
      filters: { ...filters, with_retired: field.flag },
      defaultSort: sortKeys[0],
    }),
    get: endpoint({
      name: `${table}.get`,
      title: `${noun}を表示`,
      method: 'GET',
      path: `${path}/:id`,
      who: readers,
      input: z.object(one),
      output: record(row),
    }),
    create: endpoint({
      ...writing,
      name: `${table}.create`,
      title: `${noun}を登録`,
      method: 'POST',
      path,
      input: z.object(fields),
    }),
    update: endpoint({
      ...writing,
      name: `${table}.update`,
      title: `${noun}を変更`,
      method: 'PUT',
      path: `${path}/:id`,
      input: z.object({ ...fields, ...held }),
    }),
    retire: endpoint({
      ...writing,
      name: `${table}.retire`,
      title: `${noun}の使用を停止・再開`,
      method: 'PUT',
      path: `${path}/:id/retired`,
      input: z.object({ ...held, retired: z.boolean() }),
    }),
  };
}

type Call<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodType> = Endpoint<
  Input,
  Output,
  readonly Role[]
>;

/** What the master kits on both sides need to know of a master. */
export interface Master<Row, Fields, Typed, Query, Sort extends string> extends List<Row, Query, Sort> {
  get: Call<z.ZodType<{ id: number }, { id: string | number }>, z.ZodType<{ data: Row }>>;
  create: Call<z.ZodType<Fields, Typed>, typeof saved>;
  update: Call<z.ZodType, typeof saved>;
  retire: Call<
    z.ZodType<Retirement, Record<'id' | 'version', string | number> & { retired: boolean }>,
    typeof saved
  >;
}

interface Retirement {
  id: number;
  version: number;
  retired: boolean;
}

export const addressFields = {
  postal_code: field.optional(field.postalCode),
  address: field.optional(field.address),
  phone: field.optional(field.phone),
};

export const addressed = {
  postal_code: z.string().nullable(),
  address: z.string().nullable(),
  phone: z.string().nullable(),
};
