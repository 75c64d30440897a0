// What the schedule asks beyond a clerk's own reminder, since nobody looks at each one.
import { sql } from 'kysely';
import type { Schedule } from '@shared/api/collection/reminder-schedule';
import { LeftOut, PlanState, PromiseState } from '@shared/enums/arrears';
import { addDays, dateInJapan, later, type IsoDate } from '@shared/japanese/calendar';
import { formatShortDate } from '@shared/japanese/format';
import type { Context } from '@server/core/context';
import { debitResultFile } from '../../debits/result-file';
import { storeNotices } from '../../store/take-in-notices';
import { lastDayToPay } from '../debts';
import { because, type Obstacle } from '../obstacle';
import { amountsOf, type Ask, type Order } from '../plan-reminders';
import { loadUnmatchedMoney, type KnownLines } from '../unmatched-money';

/** A company that has taken in no file of a kind for this long no longer uses that kind. */
const IN_USE_DAYS = 45;

interface LastFile {
  noun: string;
  on: IsoDate;
}

export async function loadCaution(
  ctx: Context,
  schedule: Schedule,
  known: KnownLines,
): Promise<Order['caution']> {
  const money = await loadUnmatchedMoney(ctx, known);
  const files = schedule.waits_for_files ? await lastFiles(ctx) : [];
  return {
    notDue: (ask) => whyNotDue(ctx.today, ask, schedule),
    mayHavePaid(ask) {
      const stray = money.of(ask.payer.id, amountsOf(ask));
      return stray === null ? whyUnknown(ask, files) : because(LeftOut.unmatched, stray);
    },
  };
}

function whyNotDue(
  today: IsoDate,
  { amount, debts, stage, previous }: Ask,
  schedule: Schedule,
): Obstacle | null {
  if (amount < schedule.min_amount) return because(LeftOut.tooSmall);
  if (previous && previous.stage >= schedule.stages.length && !schedule.repeats)
    return because(LeftOut.finished);
  const isDue = previous
    ? lastDayToPay(previous.pay_by) < today
    : debts.some(
        ({ debit_failure, due_on }) =>
          debit_failure !== null ||
          (addDays(due_on, stage.after_days) <= today && lastDayToPay(due_on) < today),
      );
  return isDue ? null : because(LeftOut.tooSoon);
}

/** Nobody is called late until a file from after their last day has been taken in. A failed debit is news itself. */
function whyUnknown({ debts, previous, payer: { promise, plan } }: Ask, files: LastFile[]): Obstacle | null {
  const missed = plan?.state === PlanState.broken && plan.instalments.find(({ remaining }) => remaining > 0);
  const days = [
    ...debts.flatMap(({ debit_failure, due_on }) => (debit_failure === null ? due_on : [])),
    ...(previous ? [previous.pay_by] : []),
    ...(promise?.state === PromiseState.broken ? [promise.promised_on] : []),
    ...(missed ? [missed.due_on] : []),
  ];
  if (days.length === 0) return null;
  const lastDay = lastDayToPay(days.reduce(later));
  const behind = files.filter(({ on }) => on <= lastDay).map(({ noun }) => noun);
  return behind.length === 0
    ? null
    : because(
        LeftOut.filesBehind,
        `${formatShortDate(lastDay)}までの${behind.join('と')}を取り込むと送ります`,
      );
}

async function lastFiles(ctx: Context): Promise<LastFile[]> {
  const noun = sql<string>`case when label = ${sql.lit(storeNotices.label)} then 'コンビニ収納' else '銀行の明細' end`;
  const rows = await ctx
    .from('payment_files')
    .select([noun.as('noun'), sql<Date>`max(imported_at)`.as('at')])
    .where('label', '<>', debitResultFile.label)
    .groupBy(noun)
    .orderBy('noun')
    .execute();
  return rows
    .map((row) => ({ noun: row.noun, on: dateInJapan(row.at) }))
    .filter(({ on }) => addDays(on, IN_USE_DAYS) >= ctx.today);
}
