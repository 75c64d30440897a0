import { monthOf, type Month } from '@shared/japanese/calendar';
import { planPrintRun } from '../../modules/collection/mailing/print-run';
import { flagReturned } from '../../modules/collection/mailing/returns';
import { setRunSent } from '../../modules/collection/mailing/sent-dates';
import type { Script, Stage } from '../stage';

/** Each closed month is posted on the day of its close. */
export const mailing: Script = (stage) =>
  [-4, -3, -2].map((month) => ({
    on: stage.on(month + 1, 6),
    play: () => post(stage, monthOf(stage.on(month, 1))),
  }));

export const returnedLetter: Script = (stage) => [{ on: stage.on(-3, 14), play: () => comeBack(stage) }];

async function post(stage: Stage, month: Month): Promise<void> {
  await stage.call(planPrintRun, { month }, stage.clerk);
  // Drawing the files would only slow the start.
  await stage.db
    .updateTable('print_files')
    .set({ fetch_count: 1, fetched_at: new Date(`${stage.date}T10:00+09:00`) })
    .where('company_id', '=', stage.companyId)
    .where('month', '=', month)
    .execute();
  await stage.call(setRunSent, { month, sent_on: stage.date }, stage.clerk);
}

async function comeBack(stage: Stage): Promise<void> {
  const { payer_id } = await stage.contractOf(stage.stayOf('written off'));
  const { number } = await stage.db
    .selectFrom('invoices')
    .select('number')
    .where('payer_id', '=', payer_id)
    .executeTakeFirstOrThrow();
  await stage.call(
    flagReturned,
    { number, returned_on: stage.date, note: 'あて所に尋ねあたりません' },
    stage.clerk,
  );
}
