import { sql } from 'kysely';
import { expect, it, onTestFinished } from 'vitest';
import { newDatabase } from '../../testing/databases';
import { openDatabase } from '../database';
import { applyMigrations, migrate, MIGRATIONS } from '../migrate';

it('names the stages of stored reminders, gives each its last day, and keeps them permanent', async () => {
  const { db, close } = await openDatabase(await newDatabase());
  onTestFinished(close);
  await sql.raw('drop schema public cascade; create schema public').execute(db);
  await applyMigrations(db, MIGRATIONS.slice(0, MIGRATIONS.indexOf('090-reminder-schedules')));
  await sql
    .raw(
      `insert into companies (name) values ('ひより');
      alter table reminders drop constraint reminders_company_id_payer_id_fkey;
      insert into reminders (company_id, payer_id, run_id, stage, channel, sent_on, sent_by, amount, debt_keys, recipient_name, text, letter)
        select 1, 1, 1, stage, channel, '2026-12-01', '', 100, '{}', '', '', letter::jsonb
        from (values (1, 'letter', '{"pay_by": "2026-12-31"}'), (2, 'sms', null), (3, 'sms', null)) old (stage, channel, letter)`,
    )
    .execute(db);
  await migrate(db);

  expect(
    await db.selectFrom('reminders').select(['stage_name', 'pay_by']).orderBy('stage').execute(),
  ).toEqual([
    { stage_name: '1回目', pay_by: '2026-12-31' },
    { stage_name: '2回目', pay_by: '2026-12-11' },
    { stage_name: '最終', pay_by: '2026-12-11' },
  ]);
  await expect(db.deleteFrom('reminders').execute()).rejects.toThrow('permanent');
});
