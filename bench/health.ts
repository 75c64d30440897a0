import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { openApp } from '@server/core/app';
import { readSettings } from '@server/core/settings';
import { hashPassword } from '@server/modules/access/secrets';
import { Role } from '@shared/enums/roles';
import { addOperator, MONTH } from './operator';

const LOGIN = { type: 'company', login: 'bench@example.test', password: 'a-bench-password' };

interface Health {
  seconds: number;
  asked: number;
  answered: number;
  slowestMs: number;
}

/** Asks the built server for /healthz, from this process, all through a close on the embedded database. */
export async function healthDuringClose(contracts: number): Promise<Health> {
  const folder = mkdtempSync(join(tmpdir(), 'hiyori-bench-'));
  const env = { HIYORI_DATA_DIR: folder, PORT: '0' };
  const { database } = await openApp(readSettings(env));
  const company_id = await addOperator(database.db, contracts);
  const password_hash = await hashPassword(LOGIN.password);
  await database.db
    .insertInto('accounts')
    .values({ company_id, role: Role.Syscon, name: 'bench', login: LOGIN.login, password_hash })
    .execute();
  await database.close();

  const server = spawn(process.execPath, ['dist/server/hiyori.js', 'serve'], {
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  try {
    const [greeting] = (await once(server.stdout, 'data')) as [Buffer];
    return await measure(/http:\S+/.exec(greeting.toString())?.[0] ?? '');
  } finally {
    server.kill();
    await once(server, 'exit');
    rmSync(folder, { recursive: true });
  }
}

async function measure(url: string): Promise<Health> {
  const json = { 'content-type': 'application/json', 'x-requested-with': 'XMLHttpRequest' };
  const login = await fetch(`${url}/api/login`, {
    method: 'POST',
    headers: json,
    body: JSON.stringify(LOGIN),
  });
  const headers = { ...json, cookie: login.headers.getSetCookie().join().split(';')[0] ?? '' };

  const start = performance.now();
  const closing = fetch(`${url}/api/billing/months/${MONTH}/close`, { method: 'POST', headers });
  const health = { asked: 0, answered: 0, slowestMs: 0 };
  let closed: Response | undefined;
  while (!(closed = await Promise.race([closing, setTimeout(50, undefined)]))) {
    const askedAt = performance.now();
    const { ok } = await fetch(`${url}/healthz`);
    health.asked += 1;
    health.answered += Number(ok);
    health.slowestMs = Math.max(health.slowestMs, performance.now() - askedAt);
  }
  if (!closed.ok) throw new Error(`The close failed: ${await closed.text()}`);
  return { ...health, seconds: (performance.now() - start) / 1000 };
}
