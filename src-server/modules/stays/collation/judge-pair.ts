import { sql } from 'kysely';
import * as api from '@shared/api/stays/collation';
import { CollateStatus } from '@shared/enums/people';
import { find } from '@server/core/records';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { storedPair } from './merge-access';

export const judgePair = implement(api.judgePair, async (ctx, { status, ...given }) => {
  const { db, companyId, actor, now } = ctx;
  const [one, other] = [
    await find(ctx, 'people', given.person_id),
    await find(ctx, 'people', given.other_id),
  ];
  const ids = [one.id, other.id];
  const pair = storedPair(one.id, other.id);
  if (pair.person_id === pair.other_id) throw conflict('同じ方が選ばれています。');

  if (status === CollateStatus.dismissed) {
    const verdict = { status, dismissed_by: actor.name, dismissed_at: now };
    await db
      .insertInto('collate_pairs')
      .values({ company_id: companyId, ...pair, ...verdict })
      .onConflict((row) => row.columns(['person_id', 'other_id']).doUpdateSet(verdict))
      .execute();
  } else {
    // The pair is a candidate again only if the two are still alike.
    await db
      .deleteFrom('collate_pairs')
      .where((eb) => eb.and(pair))
      .execute();
    await sql`call find_duplicates_of(${ids})`.execute(db);
  }

  for (const [id, other_id] of [
    [one.id, other.id],
    [other.id, one.id],
  ] as const)
    ctx.audit({
      subject: { table: 'people', id },
      personId: id,
      after: { other_id, collate_status: status },
    });
  return {
    message: status === CollateStatus.dismissed ? '別人として記録しました' : '別人の判定を取り消しました',
  };
});
