import { once } from 'node:events';
import { sql } from 'kysely';
import { expect, it, vi } from 'vitest';
import { endOtherLogins } from '@shared/api/office/account-security';
import { Role } from '@shared/enums/roles';
import { after, HOUR_MS } from '../core/durations';
import { runJob } from '../core/job';
import { describeOnBoth } from '../testing/databases';
import { eventually } from '../testing/eventually';
import { addCompany } from '../testing/test-company';
import { HALF_A_DAY_AWAY, useTestServer } from '../testing/test-server';
import { bossConnection } from './boss-connection';
import { housekeeping } from './housekeeping';
import { startJobs } from './start-jobs';

describeOnBoth('jobs', (kind) => {
  const server = useTestServer({ kind });
  const rowsOf = async (query) => (await query.execute(server.db)).rows;

  it('are scheduled in Japan time', async () => {
    expect(await rowsOf(sql`select name, timezone from pgboss.schedule order by name`)).toEqual(
      expect.arrayContaining(
        ['deliver-mail', 'housekeeping'].map((name) => ({ name, timezone: 'Asia/Tokyo' })),
      ),
    );
  });

  it('remove what has expired and nothing else', async () => {
    const company = await addCompany(server);
    for (const day of ['2026-10-01', '2026-10-02']) {
      server.setClock(day);
      await (await company.signIn(Role.CompanyGu)).call(endOtherLogins, {}, { 'idempotency-key': day });
      const { id, login } = await company.addAccount(Role.CompanyGu);
      const expires_at = after(server.app.clock(), HOUR_MS);
      await company.insert('password_tokens', {
        token_hash: day,
        account_id: id,
        sent_to: login,
        expires_at,
      });
      await server.db.insertInto('throttles').values({ key: day, attempts: 1, expires_at }).execute();
    }
    server.app.wakeUps.emit('wake', housekeeping.name);
    await eventually(async () =>
      expect(await rowsOf(sql`select key from idempotency_keys`)).toEqual([{ key: '2026-10-02' }]),
    );
    expect(await rowsOf(sql`select token_hash from password_tokens`)).toEqual([{ token_hash: '2026-10-02' }]);
    expect(await rowsOf(sql`select key from throttles where key like '2026%'`)).toEqual([
      { key: '2026-10-02' },
    ]);
    expect(await rowsOf(sql`select created_at from logins`)).toEqual([{ created_at: server.app.clock() }]);
  });

  if (kind === 'embedded')
    it('vacuum and analyse the embedded database', async () => {
      await sql`create table sample as select generate_series(1, 1000) n`.execute(server.db);
      await runJob(server.app, housekeeping);
      expect(
        await rowsOf(sql`select relallvisible > 0 vacuumed from pg_class where relname = 'sample'`),
      ).toEqual([{ vacuumed: true }]);
      expect(await rowsOf(sql`select attname from pg_stats where tablename = 'sample'`)).toHaveLength(1);
    });

  it('report a failure and run again', async () => {
    const [report, failure] = [vi.fn(), new Error('broken')];
    const run = vi.fn().mockRejectedValueOnce(failure).mockResolvedValue(undefined);
    const stop = await startJobs(server.app, [{ name: 'flaky', cron: HALF_A_DAY_AWAY, run }], report);
    for (const runs of [1, 2]) {
      server.app.wakeUps.emit('wake', 'flaky');
      await eventually(() => expect(run).toHaveBeenCalledTimes(runs));
    }
    await stop();
    expect(report.mock.calls).toEqual([[failure]]);
  });

  it('finish the run in hand before stopping', async () => {
    const report = vi.fn();
    const run = vi.fn(async ({ db }, stopping) => {
      await once(stopping, 'abort');
      await sql`select pg_sleep(0.1)`.execute(db);
    });
    const stop = await startJobs(server.app, [{ name: 'slow', cron: HALF_A_DAY_AWAY, run }], report);
    server.app.wakeUps.emit('wake', 'slow');
    await eventually(() => expect(run).toHaveBeenCalled());
    await stop();
    expect(await rowsOf(sql`select state from pgboss.job where name = 'slow'`)).toEqual([
      { state: 'completed' },
    ]);
    expect(report).not.toHaveBeenCalled();
  });

  it('leave the pool usable when a transaction of pg-boss fails halfway', async () => {
    const connection = bossConnection(server.app.database.pool);
    const failing = () => connection.executeSql('BEGIN; select 1 / 0; COMMIT;');
    await expect(failing()).rejects.toThrow('division by zero');
    const report = vi.fn();
    connection.tolerateFailures(report);
    await failing();
    expect(report).toHaveBeenCalledOnce();
    expect(await rowsOf(sql`select 1 one`)).toEqual([{ one: 1 }]);
  });
});
