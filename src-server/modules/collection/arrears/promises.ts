import { sql, type RawBuilder } from 'kysely';
import * as api from '@shared/api/collection/deferrals';
import { LeftOut, PromiseState } from '@shared/enums/arrears';
import { addDays } from '@shared/japanese/calendar';
import { formatYen } from '@shared/japanese/format';
import type { Context } from '@server/core/context';
import { conflict, invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { PayerId } from '@server/db/known';
import { because } from './obstacle';
import { keepBack } from './schedule/queue';
import { about, holdStanding } from './standings';

/** A promise stops reminders, so a mistyped year must not stop them for good. */
export const MAX_DAYS_AHEAD = 180;

/** Dates cannot tell what came after an agreement, since an entry may be backdated or of the same day. */
export function lastEntryOf({ companyId }: Context, payerId: PayerId): RawBuilder<number> {
  return sql`(select max(id) from ledger_entries where company_id = ${companyId} and payer_id = ${payerId})`;
}

export async function withdraw({ db }: Context, id: number): Promise<void> {
  await db.updateTable('payment_promises').set({ withdrawn: true }).where('id', '=', id).execute();
}

export const recordPromise = implement(api.recordPromise, async (ctx, { id, promised_on, amount, note }) => {
  const payer = await holdStanding(ctx, id);
  const { balance, promise } = payer;
  if (promised_on < ctx.today) throw invalid('promised_on', '今日以降の日付を入力してください');
  if (promised_on > addDays(ctx.today, MAX_DAYS_AHEAD))
    throw invalid('promised_on', `${MAX_DAYS_AHEAD}日以内の日付を入力してください`);
  if (balance <= 0) throw conflict('未入金の残高がないため、入金約束は登録できません。');
  if (amount > balance) throw invalid('amount', `残高の${formatYen(balance)}以下で入力してください`);

  if (promise?.state === PromiseState.waiting) await withdraw(ctx, promise.id);
  await keepBack(ctx, payer.id, because(LeftOut.promised));
  const data = await ctx.db
    .insertInto('payment_promises')
    .values({
      company_id: ctx.companyId,
      payer_id: payer.id,
      made_on: ctx.today,
      made_by: ctx.actor.name,
      promised_on,
      amount,
      note,
      after_entry_id: lastEntryOf(ctx, payer.id),
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  ctx.audit({ ...about(payer), after: { promised_on, amount }, reason: note });
  return { data };
});

export const withdrawPromise = implement(api.withdrawPromise, async (ctx, { id, reason }) => {
  const payer = await holdStanding(ctx, id);
  const { promise } = payer;
  if (promise?.state !== PromiseState.waiting) throw conflict('入金待ちの約束はありません。');
  await withdraw(ctx, promise.id);
  ctx.audit({
    ...about(payer),
    before: { promised_on: promise.promised_on, amount: promise.amount },
    reason,
  });
  return { data: promise };
});
