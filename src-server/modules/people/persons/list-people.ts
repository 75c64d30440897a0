import { sql } from 'kysely';
import * as api from '@shared/api/people/persons';
import { unique } from '@shared/kit/collections';
import { PersonPart } from '@shared/enums/people';
import { DETAILS, showDetail, type Details } from '@shared/rules/person-details';
import { namesOf } from '@shared/rules/person-identity';
import { conditionSql } from '@server/core/conditions';
import type { Context } from '@server/core/context';
import { implementList } from '@server/core/list';
import { isAnyOf } from '@server/db/bulk';
import type { PersonId } from '@server/db/known';
import { describePerson } from './person';
import { advancedTests, hasPart, isAt } from './person-conditions';
import { contractsOf } from './person-contracts';
import { callerMatches } from '@server/core/person-search';

export const people = implementList(api.people, {
  matches(ctx, { q, part, customer_id, except_id, with_retired, where }) {
    const tests = advancedTests(ctx);
    const conditions = [
      q !== null && callerMatches(q),
      part !== null && hasPart(ctx, part),
      customer_id !== null && isAt(ctx, customer_id),
      ...(where ?? []).map((row) => conditionSql(row, tests)),
    ];
    return ctx
      .from('people')
      .select('id')
      .$if(!with_retired, (query) => query.where('retired', '=', false))
      .where(sql<boolean>`id is distinct from ${except_id}`)
      .where((eb) => eb.and(conditions.filter((condition) => condition !== false)));
  },
  sorts: { kana: 'kana_key', code: 'code', birthday: 'birthday' },
  tally: (filters) => filters.length === 0 && { list: 'people' },
  rows: personRows,
  csv: {
    コード: (row) => row.code,
    氏名: (row) => row.name,
    フリガナ: (row) => row.kana,
    // A choice is written as its word. Dates and numbers go as they are stored, which a spreadsheet can sort.
    ...Object.fromEntries(
      namesOf(DETAILS).map((name) => [
        DETAILS[name].label,
        (row: Details) => (typeof row[name] === 'number' ? showDetail(name, row[name]) : row[name]),
      ]),
    ),
    区分: (row) => row.parts.map(PersonPart.labelOf).join('・'),
    法人: (row) => row.customer_names.join('、'),
    死亡日: (row) => row.died_on,
    状態: (row) => (row.retired ? '使用停止' : null),
  },
});

export async function personRows(ctx: Context, ids: readonly PersonId[]): Promise<api.PersonRow[]> {
  const contracts = await contractsOf(ctx, ids);
  const rows = await ctx.from('people').selectAll().where(isAnyOf('id', ids)).execute();
  return rows.map((row) => {
    const theirs = contracts.filter(
      ({ user_id, contractor_user_id }) => user_id === row.id || contractor_user_id === row.id,
    );
    const parts = [
      theirs.some(({ user_id }) => user_id === row.id) && PersonPart.user,
      theirs.some(({ contractor_user_id }) => contractor_user_id === row.id) && PersonPart.contractor,
      theirs.length === 0 && PersonPart.none,
    ];
    return {
      ...describePerson(row),
      parts: parts.filter((part) => part !== false),
      customer_names: unique(theirs.map(({ customer_name }) => customer_name)),
    };
  });
}
