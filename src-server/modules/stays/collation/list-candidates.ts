import { sql } from 'kysely';
import * as api from '@shared/api/stays/collation';
import { indexBy } from '@shared/kit/collections';
import { CollateStatus } from '@shared/enums/people';
import { implementList } from '@server/core/list';
import { isAnyOf } from '@server/db/bulk';
import { personRows } from '@server/modules/people/persons/list-people';
import { personMatches } from '@server/core/person-search';
import { reasonsFor } from './likeness';

export const candidates = implementList(api.candidates, {
  matches(ctx, { q, status, person_id }) {
    let pairs = ctx
      .from('collate_pairs')
      .select('id')
      .where('status', '=', status ?? CollateStatus.pending);
    if (person_id !== null) pairs = pairs.where(sql<boolean>`${person_id} in (person_id, other_id)`);
    if (q === null) return pairs;
    const found = ctx.from('people').select('people.id').where(personMatches(q));
    return pairs.where((eb) => eb('person_id', 'in', found).or('other_id', 'in', found));
  },
  sorts: { found: 'id', kana: sql`(select kana_key from people where id = person_id)` },
  async rows(ctx, ids) {
    const pairs = await ctx.from('collate_pairs').selectAll().where(isAnyOf('id', ids)).execute();
    const personIds = pairs.flatMap(({ person_id, other_id }) => [person_id, other_id]);
    const people = indexBy(await personRows(ctx, personIds), ({ id }) => id);
    return pairs.flatMap((pair) => {
      const [person, other] = [people.get(pair.person_id), people.get(pair.other_id)];
      // A colleague may have merged one of them since the pairs were read.
      if (!person || !other) return [];
      return {
        ...pair,
        person,
        other,
        reasons: reasonsFor(person, other),
        dismissed_at: pair.dismissed_at?.toISOString() ?? null,
      };
    });
  },
  csv: {
    コード1: (row) => row.person.code,
    氏名1: (row) => row.person.name,
    生年月日1: (row) => row.person.birthday,
    コード2: (row) => row.other.code,
    氏名2: (row) => row.other.name,
    生年月日2: (row) => row.other.birthday,
    一致する項目: (row) => row.reasons.join('・'),
    状態: (row) => CollateStatus.labelOf(row.status),
    判定者: (row) => row.dismissed_by,
  },
});
