// What a clerk sees of the schedule, and can stop.
import { sql } from 'kysely';
import * as api from '@shared/api/collection/reminder-schedule';
import { LeftOut, QueueState, ReminderChannel } from '@shared/enums/arrears';
import { addDays, later, type IsoDate } from '@shared/japanese/calendar';
import { sum } from '@shared/kit/collections';
import { equalTo, implementList } from '@server/core/list';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { isAnyOf } from '@server/db/bulk';
import { payersFound } from '@server/modules/billing/ledger/payer-queries';
import { payerColumns, withPayers } from '@server/modules/billing/ledger/with-payers';
import { endHold, placeHold } from '../holds';
import { holdStanding } from '../standings';
import { recentFiles } from './letters';
import { loadQueued, queueState } from './queue';
import { isStoppedByRestore } from './settings';

const ON_PURPOSE = [LeftOut.held, LeftOut.promised, LeftOut.death];

export const getScheduleStatus = implement(api.getScheduleStatus, async (ctx) => {
  const groups = await ctx
    .from('reminder_queue')
    .select([
      queueState(ctx).as('state'),
      sql<number>`count(*)`.as('count'),
      sql<number>`count(*) filter (where reason <> all(${ON_PURPOSE}))`.as('stuck'),
      sql<IsoDate>`min(send_on)`.as('first'),
    ])
    .groupBy('state')
    .execute();
  const counts = { planned: 0, to_print: 0, kept: 0 };
  for (const { state, count } of groups) counts[state] = count;
  const next_on = groups.find(({ state }) => state === QueueState.planned)?.first ?? null;
  const stuck = sum(groups, (group) => group.stuck);
  return {
    data: { restored: await isStoppedByRestore(ctx), counts, stuck, next_on, files: await recentFiles(ctx) },
  };
});

export const listQueue = implementList(api.reminderQueue, {
  matches(ctx, { state, channel, q }) {
    let query = ctx.from('reminder_queue').select('id').where(equalTo({ channel }));
    if (state !== null) query = query.where(queueState(ctx), '=', state);
    return q === null ? query : query.where('payer_id', 'in', payersFound(ctx, q));
  },
  sorts: { send_on: sql`(reason is not null, send_on)`, amount: 'amount' },
  rows: async (ctx, ids) =>
    withPayers(
      ctx,
      await ctx
        .from('reminder_queue')
        .selectAll()
        .select(queueState(ctx).as('state'))
        .where(isAnyOf('id', ids))
        .execute(),
    ),
  csv: {
    ...payerColumns((row: api.QueuedReminder) => row.payer),
    状況: (row) => QueueState.labelOf(row.state),
    送る日: (row) => (row.reason === null ? row.send_on : null),
    段階: (row) => row.stage_name,
    方法: (row) => ReminderChannel.labelOf(row.channel),
    金額: (row) => row.amount,
    理由: (row) => row.reason && LeftOut.labelOf(row.reason),
    補足: (row) => row.detail,
  },
});

export const pullReminder = implement(api.pullReminder, async (ctx, { id }) => {
  const payer = await holdStanding(ctx, id);
  const queued = (await loadQueued(ctx, [payer.id])).get(payer.id);
  if (queued?.reason !== null)
    throw conflict('この督促は、もう予定にありません。送付済みでないか、督促の履歴で確かめてください。');
  const until_on = addDays(later(queued.send_on, ctx.today), api.PULLED_DAYS);
  // The batch is made a day ahead, so it may list a payer whose hold has yet to run out.
  const ending = payer.hold?.until_on && payer.hold.until_on < until_on ? payer.hold : null;
  if (ending) await endHold(ctx, ending.id);
  await placeHold(ctx, ending ? { ...payer, hold: null } : payer, '自動督促の予定から除外', until_on);
  return { data: { until_on } };
});
