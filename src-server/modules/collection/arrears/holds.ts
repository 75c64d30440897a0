import * as api from '@shared/api/collection/deferrals';
import type { IsoDate } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import { conflict, invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { becauseHeld } from './obstacle';
import { dropFromQueue, keepBack } from './schedule/queue';
import { about, holdStanding, type FullStanding } from './standings';

export async function placeHold(
  ctx: Context,
  payer: FullStanding,
  reason: string,
  until_on: IsoDate | null,
): Promise<{ id: number }> {
  if (payer.hold) throw conflict('すでに督促を保留しています。');
  if (until_on !== null && until_on < ctx.today)
    throw invalid('until_on', '今日以降の日付を入力してください');
  await keepBack(ctx, payer.id, becauseHeld({ reason, until_on }));
  const data = await ctx.db
    .insertInto('reminder_holds')
    .values({
      company_id: ctx.companyId,
      payer_id: payer.id,
      held_on: ctx.today,
      held_by: ctx.actor.name,
      reason,
      until_on,
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  ctx.audit({ ...about(payer), after: { held_until: until_on }, reason });
  return data;
}

export async function endHold({ db, today }: Context, id: number): Promise<void> {
  await db.updateTable('reminder_holds').set({ released_on: today }).where('id', '=', id).execute();
}

export const holdReminders = implement(api.holdReminders, async (ctx, { id, reason, until_on }) => ({
  data: await placeHold(ctx, await holdStanding(ctx, id), reason, until_on),
}));

export const releaseHold = implement(api.releaseHold, async (ctx, { id, reason }) => {
  const payer = await holdStanding(ctx, id);
  const { hold } = payer;
  if (!hold) throw conflict('督促は保留されていません。');
  await endHold(ctx, hold.id);
  await dropFromQueue(ctx, [payer.id]);
  ctx.audit({ ...about(payer), reason });
  return { data: hold };
});
