import { sql } from 'kysely';
import { expect, it, onTestFinished } from 'vitest';
import { newDatabase } from '../../testing/databases';
import { openDatabase } from '../database';
import { applyMigrations, migrate, MIGRATIONS } from '../migrate';

it('takes the telephone number out of stored SMS wording, and keeps waiting codes urgent', async () => {
  const { db, close } = await openDatabase(await newDatabase());
  onTestFinished(close);
  await sql.raw('drop schema public cascade; create schema public').execute(db);
  await applyMigrations(
    db,
    MIGRATIONS.slice(
      0,
      MIGRATIONS.findIndex((name) => name.endsWith('-deliveries')),
    ),
  );
  await sql
    .raw(
      `insert into companies (name) values ('ひより');
      insert into notice_templates (company_id, kind, channel, body)
        select 1, 'payment_due', channel, E'期限です。\\nお問い合わせ {電話番号}\\n{URL}' from unnest(array['mail', 'sms']) channel;
      insert into outbox (company_id, channel, recipient, created_at, next_attempt_at, secret_until)
        select 1, 'sms', life, now(), now(), now() + life::interval from unnest(array['10 minutes', '3 days']) life`,
    )
    .execute(db);
  await migrate(db);

  expect(await db.selectFrom('notice_templates').select('body').orderBy('channel').execute()).toEqual([
    { body: '期限です。\nお問い合わせ {電話番号}\n{URL}' },
    { body: '期限です。\n{URL}' },
  ]);
  expect(await db.selectFrom('outbox').select('recipient').where('urgent', '=', true).execute()).toEqual([
    { recipient: '10 minutes' },
  ]);
});
