import { sql } from 'kysely';
import { beforeEach, expect, it } from 'vitest';
import { updateIssuer } from '@shared/api/office/company';
import { Role } from '@shared/enums/roles';
import { describeOnBoth } from '../testing/databases';
import { addCompany } from '../testing/test-company';
import { useTestServer } from '../testing/test-server';
import { systemActor } from './actor';
import { conflict } from './refusal';
import { run } from './run';
import { implement } from './use-case';

describeOnBoth('the runner', (kind) => {
  const server = useTestServer({ kind });
  const key = { 'idempotency-key': 'key-1' };
  let company;
  let admin;
  beforeEach(async () => {
    company = await addCompany(server);
    admin = await company.signIn(Role.CompanySu);
  });
  const rowsOf = (table) => server.db.selectFrom(table).selectAll().where('company_id', '=', company.id);
  const profile = () => rowsOf('company_masters').executeTakeFirst();
  const entries = () => rowsOf('audit_log').where('action', '=', updateIssuer.name).execute();

  it('gives a repeat the first answer without doing the work again', async () => {
    const first = await admin.call(updateIssuer, { due_day: 20 }, key);
    await admin.call(updateIssuer, { due_day: 25 });
    expect(await admin.call(updateIssuer, { due_day: 20 }, key)).toEqual(first);
    expect((await profile()).due_day).toBe(25);
  });

  it("refuses a repeat that differs, but not a colleague's use of the same key", async () => {
    await admin.call(updateIssuer, { due_day: 20 }, key);
    expect((await admin.send(updateIssuer, { due_day: 21 }, key)).status).toBe(409);
    expect((await profile()).due_day).toBe(20);
    await (await company.signIn(Role.CompanySu)).call(updateIssuer, { due_day: 21 }, key);
    expect((await profile()).due_day).toBe(21);
  });

  it('does the work once when repeats race', async () => {
    const answers = await Promise.all(
      Array.from({ length: 6 }, () => admin.call(updateIssuer, { due_day: 20 }, key)),
    );
    expect(answers).toEqual(Array(6).fill(answers[0]));
    expect((await profile()).version).toBe(2);
    expect(await entries()).toHaveLength(1);
  });

  it('keeps nothing of a refused write: no change, no log entry, no key', async () => {
    const refusing = implement(updateIssuer, async ({ db, companyId }) => {
      await db
        .updateTable('company_masters')
        .set({ due_day: 1 })
        .where('company_id', '=', companyId)
        .execute();
      throw conflict('いいえ');
    });
    const caller = { actor: systemActor(company.id, 'テスト'), idempotencyKey: 'key-1' };
    await expect(run(server.app, caller, refusing, {})).rejects.toThrow('いいえ');
    expect([(await profile()).due_day, await entries(), await rowsOf('idempotency_keys').execute()]).toEqual([
      31,
      [],
      [],
    ]);
  });

  it('logs who changed what and when', async () => {
    await admin.call(updateIssuer, { due_day: 20 });
    expect(await entries()).toMatchObject([
      { at: server.app.clock(), actor_name: '職員20', before: { due_day: 31 }, after: { due_day: 20 } },
    ]);
  });

  it('logs a write whose use case says nothing', async () => {
    const answer = await admin.call(updateIssuer, {});
    await run(
      server.app,
      { actor: systemActor(company.id, 'テスト') },
      implement(updateIssuer, () => answer),
      {},
    );
    expect(await entries()).toContainEqual(
      expect.objectContaining({ actor_name: 'テスト', title: updateIssuer.title }),
    );
  });

  it.each(["update audit_log set actor_name = ''", 'delete from audit_log', 'truncate audit_log'])(
    'has a log that refuses: %s',
    async (statement) => {
      await expect(sql.raw(statement).execute(server.db)).rejects.toThrow('permanent');
    },
  );
});
