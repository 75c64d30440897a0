// Times a close against the least that any close must do: insert its finished rows.
// Usage: npm run bench [-- CONTRACTS]
import { cpus } from 'node:os';
import { systemActor } from '@server/core/actor';
import { openApp, type App } from '@server/core/app';
import { run } from '@server/core/run';
import { readSettings } from '@server/core/settings';
import { closeMonth } from '@server/modules/closing/close-month';
import { createDatabase, startCluster } from '@server/testing/postgres-cluster';
import { present } from '@shared/collections';
import { insertFinishedRows, readFinishedRows } from './finished-rows';
import { healthDuringClose } from './health';
import { addOperator, MONTH } from './operator';

const TARGET_RATIO = 3;
const ROUNDS = 3;
const contracts = Number(process.argv[2] ?? 10_000);

async function secondsFor(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

async function withDatabase<T>(url: string, work: (app: App) => Promise<T>): Promise<T> {
  const app = await openApp({ ...readSettings({}), database: { url } });
  try {
    return await work(app);
  } finally {
    await app.database.close();
  }
}

const cluster = await startCluster({ durable: true });
if (!cluster) throw new Error('The benchmark needs PostgreSQL installed (initdb and pg_ctl).');
const ratios: number[] = [];
try {
  console.log(
    `${contracts} contracts, Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model ?? ''}`,
  );
  const template = await createDatabase(cluster.url);
  const companyId = await withDatabase(template, (app) => addOperator(app.database.db, contracts));
  const copy = (): Promise<string> => createDatabase(cluster.url, new URL(template).pathname.slice(1));

  // Each side of each round gets its own copy of one database, so both meet the same tables and indexes.
  for (let round = 1; round <= ROUNDS; round++) {
    const { close, rows } = await withDatabase(await copy(), async (app) => ({
      close: await secondsFor(() =>
        run(app, { actor: systemActor(companyId, 'bench') }, closeMonth, { month: MONTH }),
      ),
      rows: await readFinishedRows(app.database.db),
    }));
    const insert = await withDatabase(await copy(), (app) =>
      secondsFor(() => insertFinishedRows(app.database.db, rows)),
    );
    ratios.push(close / insert);
    const counts = rows.map(({ table, count }) => `${count} ${table}`).join(', ');
    console.log(
      `close ${close.toFixed(2)} s, insert ${insert.toFixed(2)} s, ratio ${(close / insert).toFixed(2)} (${counts})`,
    );
  }
} finally {
  cluster.stop();
}

const median = present(ratios.sort((a, b) => a - b)[Math.floor(ROUNDS / 2)]);
console.log(`median ratio ${median.toFixed(2)}, target ${TARGET_RATIO} or less`);

const health = await healthDuringClose(Math.min(contracts, 10_000));
console.log(
  `embedded close ${health.seconds.toFixed(1)} s: ${health.answered} of ${health.asked} /healthz calls answered 200, slowest ${health.slowestMs.toFixed(0)} ms`,
);
if (median > TARGET_RATIO || health.answered < health.asked) process.exitCode = 1;
