import { spawnSync } from 'node:child_process';
import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { describeOnServer, newDatabase, scratchFolder } from '../../src-server/testing/databases';
import { exampleFiles } from '../../src-server/testing/examples';
import { BIN, hiyori } from '../support/hiyori';
import { environmentOf, INIT, newOffice, refusalOf } from './office';

const folder = scratchFolder();
const october = exampleFiles('october').map(({ path }) => path);
let env;

function fileWith(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

beforeAll(async () => {
  env = environmentOf(await newDatabase());
  await hiyori(INIT, env);
});

it('names each bad row, and imports nothing', async () => {
  const payments = fileWith(
    'payments.csv',
    '入金番号,契約番号,入金日,入金額\nP1,K001,2026/2/30,100\nP2,K999,2026/11/1,100\n',
  );
  for (const options of [[], ['--dry-run']]) {
    const said = await refusalOf(['import', ...october, payments, ...options], env);
    expect(said).toContain('payments.csv 2行目「入金日」: 2026年2月30日は存在しない日付です');
    expect(said).toContain('payments.csv 3行目「契約番号」: 契約 K999');
  }
  expect(await hiyori(['import', ...october, '--dry-run'], env)).toContain(
    'contracts.csv（契約）: 新規 11、',
  );
  expect(JSON.parse(await hiyori(['export', 'balances', '--json'], env))).toEqual([]);
});

it('names each file that it cannot open', async () => {
  const huge = fileWith('huge.csv', '');
  truncateSync(huge, 201 * 1024 * 1024);
  const said = await refusalOf(['import', join(folder, 'absent.csv'), folder, huge], env);
  expect(said).toMatch(/absent.csv: ファイルが見つかりません.*\n.*フォルダーではなく.*\n.*huge.csv: .*200MB/);
});

it.each([
  [['close', '2026-13'], '年月は'],
  [['close', '2199-01'], 'まだ終わっていない'],
  [INIT, '初期設定が済んでいます'],
  [['import'], 'FILE'],
])('refuses %j', async (args, cause) => {
  expect(await refusalOf(args, env)).toContain(cause);
});

it('says that a data folder is a file', async () => {
  const said = await refusalOf(['serve'], { HIYORI_DATA_DIR: fileWith('not-a-folder', '') });
  expect(said).toContain('フォルダーではありません');
});

it('asks for init first', async () => {
  expect(await refusalOf(['import', ...october], { HIYORI_DATA_DIR: scratchFolder() })).toContain(
    'hiyori init',
  );
});

// On a server, since the limit on a file's size would stop an embedded database too.
describeOnServer('an export into a file', (kind) => {
  it('is whole, or fails and says why', async () => {
    const office = await newOffice(kind);
    await hiyori(['import', ...october], office);
    await hiyori(['close', '2026-10'], office);
    const file = join(folder, 'invoices.json');
    const args = ['export', 'invoices', '2026-10', '--json'];
    const exportWithin = (blocks, given = args) =>
      spawnSync('sh', ['-c', `ulimit -f ${blocks}; exec "$@" >"$0"`, file, process.execPath, BIN, ...given], {
        env: { ...process.env, ...office },
        encoding: 'utf8',
      });

    expect(exportWithin('unlimited').status).toBe(0);
    expect(readFileSync(file, 'utf8')).toBe(await hiyori(args, office));
    expect(exportWithin(1)).toMatchObject({
      status: 1,
      stderr: '標準出力: ファイルの大きさの上限に達しました\n',
    });

    // Invoices that never reached the file are still to be posted.
    const mailing = ['export', 'mailing', '2026-10', '--new-only'];
    expect(exportWithin(1, mailing).status).toBe(1);
    expect(await hiyori(mailing, office)).toContain('00000001');
  });
});
