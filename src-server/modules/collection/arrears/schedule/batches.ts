// Each function here is one transaction's work on some payers, and does nothing twice.
import { ClosedDay } from '@shared/enums/debits';
import { ReminderChannel } from '@shared/enums/arrears';
import { addDays, dateInJapan, timeInJapan, type IsoDate } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import { holdPayers } from '@server/core/locks';
import type { PayerId } from '@server/db/known';
import { toBankDay } from '../../debits/bank-days';
import { planReminders, type Planned } from '../plan-reminders';
import { recordReminders } from '../record-reminders';
import { loadStandings } from '../standings';
import type { KnownLines } from '../unmatched-money';
import { loadCaution } from './caution';
import { loadQueued, saveToQueue, wasShown } from './queue';
import { runningSchedule } from './settings';

/** A batch that is made later than this leaves a clerk too little of the day to look at it. */
const REVIEW_UNTIL = '15:00';

/** The banking day after the one on which a clerk can look at a batch made now. */
export function nextSendingDay(now: Date): IsoDate {
  const seenOn = toBankDay(
    addDays(dateInJapan(now), timeInJapan(now) < REVIEW_UNTIL ? 0 : 1),
    ClosedDay.next,
  );
  return toBankDay(addDays(seenOn, 1), ClosedDay.next);
}

export async function planBatch(
  ctx: Context,
  payerIds: readonly PayerId[],
  sendOn: IsoDate,
  known: KnownLines,
): Promise<void> {
  const schedule = await runningSchedule(ctx);
  if (!schedule) return;
  await holdPayers(ctx, payerIds);
  // As they will stand on the day, so that what is shown is what goes.
  const then = { ...ctx, today: sendOn };
  const caution = await loadCaution(then, schedule, known);
  const plan = await planReminders(then, await loadStandings(then, payerIds), {
    schedule,
    channel: null,
    caution,
  });
  await saveToQueue(ctx, plan, await loadQueued(ctx, payerIds), sendOn);
}

/** Checks again those whose day has come by this channel, and makes the reminders that still stand. Gives their number. */
export async function sendBatch(
  ctx: Context,
  payerIds: readonly PayerId[],
  channel: ReminderChannel,
  known: KnownLines,
  fileId: number | null = null,
): Promise<number> {
  const schedule = await runningSchedule(ctx);
  if (!schedule) return 0;
  await holdPayers(ctx, payerIds);
  // Read under the lock, since another worker or a clerk may have taken any of them.
  const queued = await loadQueued(ctx, payerIds);
  const due = [...queued.values()]
    .filter((row) => row.reason === null && row.channel === channel && row.send_on <= ctx.today)
    .map(({ payer_id }) => payer_id);
  if (due.length === 0) return 0;

  const { ready, left_out } = await planReminders(ctx, await loadStandings(ctx, due), {
    schedule,
    // A command that fetches letters may lack the server's providers, so it must not choose anew.
    channel: channel === ReminderChannel.letter ? channel : null,
    caution: await loadCaution(ctx, schedule, known),
  });
  const goes = (planned: Planned): boolean =>
    planned.channel === channel && wasShown(queued.get(planned.payer.id), planned);
  const staying = { ready: ready.filter((planned) => !goes(planned)), left_out };
  await saveToQueue(ctx, staying, queued, nextSendingDay(ctx.now));
  return (await recordReminders(ctx, ready.filter(goes), fileId)).length;
}

export async function duePayers(ctx: Context, channel: ReminderChannel): Promise<PayerId[]> {
  const rows = await ctx
    .from('reminder_queue')
    .select('payer_id')
    .where('reason', 'is', null)
    .where('channel', '=', channel)
    .where('send_on', '<=', ctx.today)
    .orderBy('send_on')
    .orderBy('payer_id')
    .execute();
  return rows.map(({ payer_id }) => payer_id);
}
