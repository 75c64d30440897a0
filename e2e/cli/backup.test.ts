import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import pg from 'pg';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { exportBalances } from '@shared/api/billing/ledger';
import { closeMonth } from '@shared/api/billing/closing';
import { importFiles } from '@shared/api/imports/imports';
import { describeOnServer, newDatabase, scratchFolder } from '../../src-server/testing/databases';
import { exampleFiles, expected, totalsOf } from '../../src-server/testing/examples';
import { hiyori, startHiyori } from '../support/hiyori';
import { environmentOf, newOffice, ownerAt, refusalOf } from './office';

const files = scratchFolder();
const BACKUP = join(files, 'office.hiyori');
let office, balances;

beforeAll(async () => {
  office = await newOffice('embedded');
  const server = await startHiyori('serve', office);
  try {
    const owner = await ownerAt(server.url);
    await owner.call(importFiles, { files: exampleFiles('october') });
    await owner.call(closeMonth, { month: '2026-10' });
    await hiyori(['backup', BACKUP], office);
    balances = String(await owner.call(exportBalances, { json: true }));

    const { port } = JSON.parse(readFileSync(join(office.HIYORI_DATA_DIR, 'hiyori.door')));
    expect((await fetch(`http://127.0.0.1:${port}`)).status).toBe(403);
  } finally {
    await server.stop();
  }
});

function variant(name, bytes) {
  writeFileSync(join(files, name), bytes);
  return join(files, name);
}
const edited = (name, from, to) =>
  variant(name, gzipSync(String(gunzipSync(readFileSync(BACKUP))).replace(from, to)));

it('restores what was backed up while serving, and work goes on from there', async () => {
  if (process.platform !== 'win32') expect(statSync(BACKUP).mode & 0o777).toBe(0o600);
  const env = environmentOf(await newDatabase());
  // A debt would belong to a company that does not exist, which shows only once every row is in.
  const broken = edited('broken', /("table":"open_items".*\n\[)"1"/, '$1"999"');
  expect(await hiyori(['restore', broken], env).catch(() => 'refused')).toBe('refused');

  await hiyori(['restore', BACKUP], env);
  expect(await hiyori(['export', 'balances', '--json'], env)).toBe(balances);
  await hiyori(['import', ...exampleFiles('november').map(({ path }) => path)], env);
  await hiyori(['close', '2026-11'], env);
  const november = JSON.parse(await hiyori(['export', 'invoices', '2026-11', '--json'], env));
  expect(totalsOf(november)).toEqual(expected['2026-11']);

  expect(await refusalOf(['restore', BACKUP], env)).toContain('空ではない');
  expect(await hiyori(['backup', variant('earlier', readFileSync(BACKUP))], env)).toContain('保存しました');
});

it('refuses a file that is missing, cut short or no backup, and makes no database', async () => {
  const folder = join(files, 'untouched');
  const refusal = (file) => refusalOf(['restore', file], environmentOf({ folder }));
  expect(await refusal(join(files, 'missing'))).toContain('見つかりません');
  expect(await refusal(variant('cut', readFileSync(BACKUP).subarray(0, -20)))).toContain(
    '途中で切れています',
  );
  expect(await refusal(edited('shorter', /\n\[.*/, ''))).toContain('壊れている');
  expect(await refusal(variant('a.csv', 'a,b\n'))).toContain('ファイルではありません');
  expect(existsSync(folder)).toBe(false);
});

it('overwrites nothing but a backup', async () => {
  const precious = variant('precious.csv', 'a,b\n');
  expect(await refusalOf(['backup', precious], office)).toContain('上書きしません');
  expect(readFileSync(precious, 'utf8')).toBe('a,b\n');
});

it('warns of a folder with no company, and keeps an earlier backup rather than an empty one', async () => {
  const env = environmentOf(await newDatabase());
  const earlier = variant('nightly', readFileSync(BACKUP));
  const server = await startHiyori('serve', env);
  onTestFinished(() => server.stop());
  expect(await refusalOf(['backup', earlier], env)).toContain('運営会社がまだありません');
  expect(readFileSync(earlier).equals(readFileSync(BACKUP))).toBe(true);
  expect(server.output.stderr).toContain('だれもログインできません');
});

describeOnServer('a later release', (kind) => {
  it('has its backup and its database refused', async () => {
    const env = environmentOf(await newDatabase(kind));
    const later = edited('later', '"migrations":[', '"migrations":["999-later",');
    expect(await refusalOf(['restore', later], env)).toContain('より新しい hiyori');

    await hiyori(['restore', BACKUP], env);
    const client = new pg.Client(env.DATABASE_URL);
    await client.connect();
    await client.query(`insert into migrations values ('999-later')`);
    await client.end();
    for (const args of [['serve'], ['backup', join(files, 'never')]])
      expect(await refusalOf(args, env)).toContain('より新しい hiyori');
  });
});
