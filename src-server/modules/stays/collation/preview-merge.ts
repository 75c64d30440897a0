import { createHash } from 'node:crypto';
import * as api from '@shared/api/stays/collation';
import type { Person, PersonContract } from '@shared/api/people/persons';
import { groupBy } from '@shared/kit/collections';
import { CollateStatus } from '@shared/enums/people';
import { formatDate } from '@shared/japanese/format';
import type { Context } from '@server/core/context';
import { find } from '@server/core/records';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { PersonId } from '@server/db/known';
import { doublesIn } from '../stay/doubles';
import { loadRentals } from '../stay/rentals';
import { describePerson } from '@server/modules/people/persons/person';
import { contractsOf } from '@server/modules/people/persons/person-contracts';
import { doubtsAbout, reasonsFor } from './likeness';
import { otherViewers, ownAccounts, storedPair, type Pair } from './merge-access';
import { rowsPointingAt } from './repoint';

export const previewMerge = implement(api.previewMerge, async (ctx, { from_id, to_id }) => {
  const data = await planMerge(ctx, { from: from_id, to: to_id });
  for (const id of [from_id, to_id]) ctx.audit({ subject: { table: 'people', id }, personId: id });
  return { data };
});

export type MergePlan = api.MergePreview & Record<api.Side, { id: PersonId }>;

/** Works a merge out without making it. */
export async function planMerge(ctx: Context, asked: Record<api.Side, number>): Promise<MergePlan> {
  const from = describePerson(await find(ctx, 'people', asked.from));
  const to = describePerson(await find(ctx, 'people', asked.to));
  if (from.id === to.id) throw conflict('同じ方どうしは統合できません。');

  const pair = { from: from.id, to: to.id };
  const contracts = await contractsOf(ctx, [from.id, to.id]);
  const pointing = await rowsPointingAt(ctx.db, from.id);
  const shown = {
    from,
    to,
    reasons: reasonsFor(from, to),
    warnings: [
      ...(await dismissal(ctx, pair)),
      ...doubtsAbout(from, to),
      ...consequences(from, to, contracts),
    ],
    refusal: await refusalOf(ctx, pair),
    moves: pointing.map(({ label, rows }) => ({
      label,
      rows: rows.some(({ name }) => name === null)
        ? [`${rows.length}件`]
        : rows.flatMap(({ name }) => name ?? []),
    })),
    accounts: await ownAccounts(ctx, pair),
    viewers: await otherViewers(ctx, pair),
  };
  return {
    ...shown,
    fingerprint: createHash('sha256')
      .update(JSON.stringify([shown, pointing]))
      .digest('hex'),
  };
}

/** As one person, they would pay twice for the days that their contracts share. */
async function refusalOf({ db }: Context, { from, to }: Pair): Promise<string | null> {
  const rentals = await loadRentals(db, [from, to]);
  for (const there of groupBy(rentals, ({ customer_id }) => customer_id).values()) {
    for (const { start_on, pair } of doublesIn(there)) {
      if (pair[0].user_id === pair[1].user_id) continue;
      const numbers = pair.map(({ contract_no }) => contract_no).join(' と ');
      return `契約 ${numbers} は、${formatDate(start_on)} から二重の請求になっています。片方を取り消すか、期間を直してから統合してください。`;
    }
  }
  return null;
}

async function dismissal(ctx: Context, { from, to }: Pair): Promise<string[]> {
  const pairs = await ctx
    .from('collate_pairs')
    .select('dismissed_by')
    .where((eb) =>
      eb.and({
        ...storedPair(from, to),
        status: CollateStatus.dismissed,
      }),
    )
    .execute();
  return pairs.map(({ dismissed_by }) => `${dismissed_by ?? ''} さんが別人と判定しています。`);
}

function consequences(from: Person, to: Person, contracts: readonly PersonContract[]): string[] {
  const ids = [from.id, to.id];
  const between = contracts.filter(
    ({ user_id, contractor_user_id: signer }) =>
      signer !== null && signer !== user_id && ids.includes(signer) && ids.includes(user_id),
  );
  return [
    ...between.map(
      ({ contract_no }) => `契約 ${contract_no} の利用者と契約者です。統合すると、続柄は「本人」になります。`,
    ),
    ...((from.died_on === null) === (to.died_on === null)
      ? []
      : [
          '片方に死亡の記録があります。記録は統合後も残り、もう片方の利用もその日で終了して、請求は保留になります。',
        ]),
  ];
}
