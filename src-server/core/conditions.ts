// Turns a row of the advanced search into SQL. "Differs" is the negation of a test, so it includes blanks.
import { sql, type Expression, type RawBuilder, type SqlBool } from 'kysely';
import type { Condition } from '@shared/api/kit/conditions';
import { SearchSign } from '@shared/enums/search';
import { contains } from '../db/contains';

/** Tests one field. It is never asked about "differs". */
export type FieldTest = (sign: SearchSign, value: string) => Expression<SqlBool>;

export function conditionSql<Item extends number>(
  { item, sign, value }: Condition<Item>,
  tests: Record<Item, FieldTest>,
): Expression<SqlBool> {
  return sign === SearchSign.differs
    ? sql`(${tests[item](SearchSign.equals, value)}) is not true`
    : tests[item](sign, value);
}

export function textIn(column: string): FieldTest {
  return (sign, value) =>
    sign === SearchSign.contains
      ? contains(column, value)
      : sql`lower(normalize(${sql.ref(column)}, nfkc)) = lower(${value.normalize('NFKC')})`;
}

export function dateIn(column: string): FieldTest {
  return (sign, value) => {
    const operator = sign === SearchSign.atLeast ? '>=' : sign === SearchSign.atMost ? '<=' : '=';
    return sql`${sql.ref(column)} ${sql.raw(operator)} ${value}`;
  };
}

/** Tests a field of related rows. `source` is the rest of a subquery, ending in its `where`. */
export function through(source: RawBuilder<unknown>, test: FieldTest): FieldTest {
  return (sign, value) => sql`exists (select from ${source} and ${test(sign, value)})`;
}
