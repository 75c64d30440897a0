import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { newDatabase, scratchFolder } from '../../src-server/testing/databases';
import { exampleFiles } from '../../src-server/testing/examples';
import { hiyori } from '../support/hiyori';
import { environmentOf, INIT, refusalOf } from './office';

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

it('asks for init first', async () => {
  expect(await refusalOf(['import', ...october], { HIYORI_DATA_DIR: scratchFolder() })).toContain(
    'hiyori init',
  );
});
