import { sql } from 'kysely';
import * as api from '@shared/api/stays/collation';
import { formatInstant } from '@shared/japanese/format';
import { implementList } from '@server/core/list';
import { isAnyOf } from '@server/db/bulk';
import { contains } from '@server/db/contains';
import { personMatches } from '@server/core/person-search';

export const merges = implementList(api.merges, {
  matches(ctx, { q }) {
    const all = ctx.from('merges').select('id');
    if (q === null) return all;
    const found = ctx.from('people').select('people.id').where(personMatches(q));
    return all.where((eb) => eb('person_id', 'in', found).or(contains('from_name', q)));
  },
  sorts: { merged_at: 'merged_at' },
  async rows(ctx, ids) {
    const rows = await ctx
      .from('merges')
      .innerJoin('people', 'people.id', 'merges.person_id')
      .selectAll('merges')
      .select(['people.code', 'people.name'])
      .select(
        sql<string[]>`array(select label from merged_rows where merge_id = merges.id order by id)`.as('rows'),
      )
      .where(isAnyOf('merges.id', ids))
      .execute();
    return rows.map(({ person_id, code, name, ...row }) => ({
      ...row,
      person: { id: person_id, code, name },
      merged_at: row.merged_at.toISOString(),
    }));
  },
  csv: {
    日時: (row) => formatInstant(row.merged_at),
    統合元コード: (row) => row.from_code,
    統合元氏名: (row) => row.from_name,
    統合先コード: (row) => row.person.code,
    統合先氏名: (row) => row.person.name,
    引き継いだもの: (row) => row.rows.join('\n'),
    理由: (row) => row.reason,
    担当者: (row) => row.merged_by,
  },
});
