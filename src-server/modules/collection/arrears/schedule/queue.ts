// The schedule's batch: what a clerk sees before it goes. Whoever writes a payer's row holds that payer.
import { sql, type RawBuilder } from 'kysely';
import { LeftOut, QueueState, ReminderChannel } from '@shared/enums/arrears';
import type { IsoDate } from '@shared/japanese/calendar';
import { indexBy } from '@shared/kit/collections';
import type { Context } from '@server/core/context';
import { insertMany, isAnyOf } from '@server/db/bulk';
import type { PayerId } from '@server/db/known';
import type { NewRow, Row } from '@server/db/schema';
import type { Obstacle } from '../obstacle';
import type { Ask, Plan, Planned } from '../plan-reminders';

export type Queued = Row<'reminder_queue'>;

/** Nothing is being kept back from these payers, so they are not listed. */
const NOT_DUE: readonly LeftOut[] = [
  LeftOut.nothingDue,
  LeftOut.onPlan,
  LeftOut.cardComing,
  LeftOut.unconfirmed,
  LeftOut.tooSoon,
  LeftOut.tooSmall,
  LeftOut.finished,
];

/** For a row of `reminder_queue`. */
export function queueState({ today }: Context): RawBuilder<QueueState> {
  return sql`case when reason is not null then ${sql.lit(QueueState.kept)}
    when channel = ${sql.lit(ReminderChannel.letter)} and send_on <= ${today} then ${sql.lit(QueueState.toPrint)}
    else ${sql.lit(QueueState.planned)} end`;
}

export async function loadQueued(ctx: Context, payerIds: readonly PayerId[]): Promise<Map<number, Queued>> {
  const rows = await ctx.from('reminder_queue').selectAll().where(isAnyOf('payer_id', payerIds)).execute();
  return indexBy(rows, ({ payer_id }) => payer_id);
}

export async function dropFromQueue(ctx: Context, payerIds: readonly PayerId[]): Promise<void> {
  await ctx.db.deleteFrom('reminder_queue').where(isAnyOf('payer_id', payerIds)).execute();
}

/** So that the batch shows at once what its check before sending would find. */
export async function keepBack(ctx: Context, payerId: PayerId, obstacle: Obstacle): Promise<void> {
  await ctx.db.updateTable('reminder_queue').set(obstacle).where('payer_id', '=', payerId).execute();
}

/** Whether the batch showed this reminder: at the same stage, and for no less. */
export function wasShown(queued: Queued | undefined, { stage, amount }: Planned): queued is Queued {
  return queued?.reason === null && queued.stage === stage.number && queued.amount >= amount;
}

/** Brings the rows of a plan's payers up to date. A reminder that was not shown before waits until `sendOn`. */
export async function saveToQueue(
  ctx: Context,
  { ready, left_out }: Plan,
  before: ReadonlyMap<number, Queued>,
  sendOn: IsoDate,
): Promise<void> {
  const rowOf = ({ payer, stage, amount }: Ask): NewRow<'reminder_queue'> => ({
    company_id: ctx.companyId,
    payer_id: payer.id,
    send_on: sendOn,
    stage: stage.number,
    stage_name: stage.name,
    channel: stage.channel,
    amount,
  });
  await dropFromQueue(
    ctx,
    [...ready, ...left_out].map(({ payer }) => payer.id),
  );
  await insertMany(ctx.db, 'reminder_queue', [
    ...ready.map((planned) => {
      const queued = before.get(planned.payer.id);
      const send_on = wasShown(queued, planned) ? queued.send_on : sendOn;
      return { ...rowOf(planned), channel: planned.channel, send_on };
    }),
    ...left_out
      .filter(({ reason }) => !NOT_DUE.includes(reason))
      .map((kept) => ({ ...rowOf(kept), reason: kept.reason, detail: kept.detail })),
  ]);
}
