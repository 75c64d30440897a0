// The jobs go by the calendar, so this part runs them in its own process, on a clock that it moves.
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { sql } from 'kysely';
import type { Endpoint, Input, Output } from '@shared/api/kit/endpoint';
import { LetterForm } from '@shared/enums/arrears';
import { addDays, addMonths, instantInJapan, type IsoDate } from '@shared/japanese/calendar';
import { present } from '@shared/kit/collections';
import { systemActor } from '@server/core/actor';
import { openApp, type App } from '@server/core/app';
import { runJob } from '@server/core/job';
import { run } from '@server/core/run';
import { readSettings } from '@server/core/settings';
import type { UseCase } from '@server/core/use-case';
import { closeMonth } from '@server/modules/billing/closing/close-month';
import { nextSendingDay } from '@server/modules/collection/arrears/schedule/batches';
import { getLettersCsv, takeLetters } from '@server/modules/collection/arrears/schedule/letters';
import { runReminders } from '@server/modules/collection/arrears/schedule/run-reminders';
import { getSchedule, saveSchedule } from '@server/modules/collection/arrears/schedule/save-schedule';
import { chargeSavedCards } from '@server/modules/collection/card/saved/charge-saved-cards';
import { exportMailing } from '@server/modules/collection/mailing/export-mailing';
import { planPrintRun } from '@server/modules/collection/mailing/print-run';
import { count, report, seconds, secondsFor, times } from '../support/figures';
import type { Lab } from '../support/lab';
import { MONTH } from '../support/operator';
import { saveCards } from '../support/saved-cards';
import { startStripe } from '../support/stripe';

const [SMALL, LARGE] = [5_000, 50_000];
const CLOSED_ON = `${addMonths(MONTH, 1)}-05`;
const REMINDED_ON = `${addMonths(MONTH, 2)}-15`;
/** SMS are queued, and no job here sends them. */
const QUEUE_SMS = {
  TWILIO_ACCOUNT_SID: `AC${'0'.repeat(32)}`,
  TWILIO_AUTH_TOKEN: 'bench',
  TWILIO_FROM: 'Hiyori',
  TWILIO_API_URL: 'http://127.0.0.1',
};

interface Step {
  name: string;
  /** Counts what the step made. */
  rows: string;
  on: IsoDate;
  work: () => Promise<unknown>;
}

function stepsOf(app: App): Step[] {
  const call = <E extends Endpoint>(useCase: UseCase<E>, input: Input<E>): Promise<Output<E>> =>
    run(app, { actor: systemActor(1, 'ベンチ') }, useCase, input);
  const charge = (): Promise<void> => runJob(app, chargeSavedCards);
  return [
    {
      name: 'invoices issued',
      rows: 'invoices',
      on: CLOSED_ON,
      work: () => call(closeMonth, { month: MONTH }),
    },
    { name: 'charges announced', rows: 'card_charges', on: addDays(CLOSED_ON, 1), work: charge },
    {
      name: 'invoices for the mailing house',
      rows: 'posted_copies',
      on: addDays(CLOSED_ON, 1),
      async work() {
        await call(planPrintRun, { month: MONTH });
        await text(Readable.from((await call(exportMailing, { month: MONTH })).body));
      },
    },
    {
      name: 'cards charged',
      rows: `card_charges where status = 'paid'`,
      on: addDays(CLOSED_ON, 10),
      work: charge,
    },
    {
      name: 'reminders planned',
      rows: 'reminder_queue where reason is null',
      on: REMINDED_ON,
      async work() {
        await call(saveSchedule, { ...(await call(getSchedule, {})).data, enabled: true });
        await runJob(app, runReminders);
      },
    },
    {
      name: 'reminders for the mailing house',
      rows: 'reminders',
      on: nextSendingDay(instantInJapan(REMINDED_ON, '10:00')),
      async work() {
        const { id } = (await call(takeLetters, { form: LetterForm.csv, unattended: true })).data;
        await text(Readable.from((await call(getLettersCsv, { id: present(id) })).body));
      },
    },
  ];
}

/** From the close to the first reminder, where nobody pays but by a saved card. Gives each step's seconds. */
async function timeSteps(lab: Lab, contracts: number): Promise<Map<string, number>> {
  const stripe = await startStripe();
  const env = { DATABASE_URL: await lab.operator(contracts), HIYORI_PUBLIC_URL: 'https://hiyori.example' };
  let now = new Date();
  const app = await openApp(readSettings({ ...env, ...stripe.env, ...QUEUE_SMS }), () => now);
  const { db } = app.database;
  try {
    await saveCards(db);
    const took = new Map<string, number>();
    for (const { name, rows, on, work } of stepsOf(app)) {
      now = instantInJapan(on, '10:00');
      await sql`vacuum analyze`.execute(db);
      took.set(name, await secondsFor(work));
      const made = await sql<{ made: number }>`select count(*) made from ${sql.raw(rows)}`.execute(db);
      const total = present(made.rows[0]).made;
      if (total === 0) throw new Error(`There were no ${name}.`);
      report(`${count(contracts)}: ${count(total)} ${name} in ${seconds(present(took.get(name)))}`);
    }
    return took;
  } finally {
    await app.database.close();
    stripe.stop();
  }
}

export async function collection(lab: Lab): Promise<void> {
  const [small, large] = [await timeSteps(lab, SMALL), await timeSteps(lab, LARGE)];
  for (const [name, time] of large) {
    const ratio = time / present(small.get(name));
    report(`${name}, ${count(LARGE)} against ${count(SMALL)}: ${times(ratio)}`, ratio <= 12);
  }
}
