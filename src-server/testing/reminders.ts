import * as api from '@shared/api/collection/reminder-schedule';
import { addDays, dateInJapan } from '@shared/japanese/calendar';
import { runJob } from '../core/job';
import { runReminders } from '../modules/collection/arrears/schedule/run-reminders';
import { eventually } from './eventually';

/** The reminder schedule of a company from `openBooks`. */
export function scheduleOf(server, books) {
  const run = () => runJob(server.app, runReminders);
  const save = async (changes) =>
    books.admin.send(api.saveSchedule, { ...(await books.admin.data(api.getSchedule)), ...changes });

  /** As a mailing house's script would. Gives the CSV, or null if no letter waited. */
  async function postLetters() {
    const { id } = await books.admin.data(api.takeLetters, { form: 'csv', unattended: true });
    if (id === null) return null;
    const csv = String(await books.admin.call(api.getLettersCsv, { id }));
    await books.admin.call(api.reportLetters, { id, is_output: true });
    return csv;
  }

  return {
    run,
    save,
    postLetters,
    /** Waits for the first batch, which the job makes as soon as it is woken. */
    async switchOn(changes) {
      const { status, body } = await save({ enabled: true, ...changes });
      if (status !== 200) throw new Error(JSON.stringify(body));
      await eventually(() =>
        server.db
          .selectFrom('reminder_schedules')
          .select('planned_on')
          .where('company_id', '=', books.company.id)
          .where('planned_on', 'is not', null)
          .executeTakeFirstOrThrow(),
      );
    },
    queue: async (query) => (await books.admin.call(api.reminderQueue.page, query)).data,
    async runOn(time) {
      await books.moveTo(time);
      await run();
    },
    /** Runs the job and posts its letters each day from tomorrow. */
    async runThrough(last) {
      for (let day = addDays(dateInJapan(server.app.clock()), 1); day <= last; day = addDays(day, 1)) {
        await books.moveTo(day);
        await run();
        await postLetters();
      }
    },
  };
}
