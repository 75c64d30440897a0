import { sql } from 'kysely';
import * as api from '@shared/api/collection/deferrals';
import { PromiseState } from '@shared/enums/arrears';
import { addDays, type IsoDate } from '@shared/japanese/calendar';
import { formatDate, formatYen } from '@shared/japanese/format';
import { present, sum } from '@shared/kit/collections';
import type { Instalment } from '@shared/rules/instalments';
import type { Context } from '@server/core/context';
import { conflict, invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { loadAddressees } from '@server/modules/billing/payers/addressees';
import { awaitingCard } from '../debts';
import { lastEntryOf, MAX_DAYS_AHEAD, withdraw } from '../promises';
import { dropFromQueue } from '../schedule/queue';
import { about, holdStanding, type FullStanding } from '../standings';

const inLog = (instalments: readonly Instalment[]): object => ({
  instalments: instalments
    .map(({ due_on, amount }) => `${formatDate(due_on)} ${formatYen(amount)}`)
    .join('、'),
});

function checkDates(instalments: readonly Instalment[], today: IsoDate): void {
  for (const [index, { due_on }] of instalments.entries()) {
    const field = `instalments.${index}.due_on`;
    const previous = instalments[index - 1]?.due_on;
    if (due_on < today) throw invalid(field, '今日以降の日付を入力してください');
    if (previous !== undefined && due_on <= previous)
      throw invalid(field, '前の回より後の日付を入力してください');
    if (due_on > addDays(previous ?? today, MAX_DAYS_AHEAD))
      throw invalid(
        field,
        `${previous ? '前の回' : '今日'}から${MAX_DAYS_AHEAD}日以内の日付を入力してください`,
      );
  }
}

async function endPlan({ db, today }: Context, { plan }: FullStanding): Promise<void> {
  if (plan)
    await db.updateTable('instalment_plans').set({ withdrawn_on: today }).where('id', '=', plan.id).execute();
}

export const agreePlan = implement(api.agreePlan, async (ctx, { id, instalments, note }) => {
  const payer = await holdStanding(ctx, id);
  const { debts, promise, plan } = payer;
  const owed = sum(debts, ({ remaining }) => remaining);
  if (owed === 0) throw conflict('督促の対象になる未入金がないため、分割払いは登録できません。');
  if ((await awaitingCard(ctx, debts)).size > 0)
    throw conflict('登録カードで決済する予定の請求があるため、分割払いは登録できません。');
  checkDates(instalments, ctx.today);
  const total = sum(instalments, ({ amount }) => amount);
  if (total !== owed)
    throw conflict(
      `各回の合計（${formatYen(total)}）を、いまの未入金（${formatYen(owed)}）と同じにしてください。`,
    );

  await endPlan(ctx, payer);
  if (promise?.state === PromiseState.waiting) await withdraw(ctx, promise.id);
  await dropFromQueue(ctx, [payer.id]);
  const data = await ctx.db
    .insertInto('instalment_plans')
    .values({
      company_id: ctx.companyId,
      payer_id: payer.id,
      made_on: ctx.today,
      made_by: ctx.actor.name,
      agreed_with: present((await loadAddressees(ctx.db, [payer.id]))[0]).recipient_name,
      note,
      debt_keys: debts.map(({ key }) => key),
      after_entry_id: lastEntryOf(ctx, payer.id),
      instalments: sql`${JSON.stringify(instalments)}::text::jsonb`,
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  ctx.audit({
    ...about(payer),
    before: plan ? inLog(plan.instalments) : undefined,
    after: inLog(instalments),
    reason: note,
  });
  return { data };
});

export const withdrawPlan = implement(api.withdrawPlan, async (ctx, { id, reason }) => {
  const payer = await holdStanding(ctx, id);
  const { plan } = payer;
  if (!plan) throw conflict('進行中の分割払いはありません。');
  await endPlan(ctx, payer);
  ctx.audit({ ...about(payer), before: inLog(plan.instalments), reason });
  return { data: plan };
});
