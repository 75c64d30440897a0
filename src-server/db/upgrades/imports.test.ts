import { sql } from 'kysely';
import { expect, it, onTestFinished } from 'vitest';
import { newDatabase } from '../../testing/databases';
import { openDatabase } from '../database';
import { applyMigrations, migrate, MIGRATIONS } from '../migrate';

it('learns from the action log what clerks had withdrawn', async () => {
  const { db, close } = await openDatabase(await newDatabase());
  onTestFinished(close);
  await applyMigrations(
    db,
    MIGRATIONS.slice(
      0,
      MIGRATIONS.findIndex((name) => name.endsWith('-imports')),
    ),
  );
  const before = {
    details: [{ menu_id: 3, start_on: '2026-10-01' }],
    exclusions: [{ start_on: '2026-10-05' }],
    distributions: [{ distribution_no: 'D1' }, { distribution_no: null }],
    contractor_user_id: 1,
  };
  await sql`insert into companies (name) values ('ひより')`.execute(db);
  await sql`insert into people (company_id, code, name, name_key, kana_key) values (1, 'P1', '森 一', '森一', '')`.execute(
    db,
  );
  await sql`insert into audit_log (company_id, at, actor_name, action, title, subject_table, subject_id, before)
    values (1, now(), '', '', '', 'contracts', 7, ${JSON.stringify(before)}), (1, now(), '', '', '', 'contracts', 8, '{"details": "2"}')`.execute(
    db,
  );
  await migrate(db);

  const rows = await db.selectFrom('withdrawn_rows').selectAll().execute();
  expect(rows.map(({ source, key }) => `${source}: ${key}`).sort()).toEqual([
    'contract_details: 7 3 2026-10-01',
    'contractors: 7 P1',
    'contractors: 7 森一',
    'distributions: D1',
    'exclusions: 7 2026-10-05',
  ]);
});
