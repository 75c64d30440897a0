import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../src-server/testing/databases';
import { hiyori, startHiyori } from '../support/hiyori';
import { environmentOf, INIT, refusalOf } from './office';

const BUILDING = 'デモのデータを作成しています';

it('serves on loopback from its own folder, which it builds once a day and `serve` warns of', async () => {
  const folder = scratchFolder();
  // Another day's demo, and what an interrupted build leaves.
  mkdirSync(join(folder, 'postgres'));
  writeFileSync(join(folder, 'postgres', 'PG_VERSION'), '');
  writeFileSync(join(folder, 'postgres', 'hiyori-demo'), 'another day');
  mkdirSync(join(folder, 'hiyori-demo.new', 'postgres'), { recursive: true });
  const env = { HIYORI_DATA_DIR: folder, HOST: 'not-an-address', DATABASE_URL: 'not-a-database' };

  const first = await startHiyori('demo', env);
  try {
    expect((await (await fetch(`${first.url}/api/system-status`)).json()).data.demo).toBe(true);
    expect(await refusalOf(['demo'], env)).toContain('使用中');
  } finally {
    await first.stop();
  }
  expect(first.output.stderr).toContain(BUILDING);
  expect(first.output.stdout).toMatch(/syscon@example.test[^]*09000000001[^]*hiyori-demo-pass/);

  const second = await startHiyori('demo', env);
  await second.stop();
  expect(second.output.stderr).not.toContain(BUILDING);

  const served = await startHiyori('serve', environmentOf({ folder }));
  await served.stop();
  expect(served.output.stderr).toContain('公開されているパスワード');
});

it('refuses a folder of real data, and leaves it untouched', async () => {
  const folder = scratchFolder();
  await hiyori(INIT, environmentOf({ folder }));
  const listing = () =>
    readdirSync(folder, { recursive: true }).map((name) => [name, statSync(join(folder, name)).mtimeMs]);
  const before = listing();
  expect(await refusalOf(['demo'], { HIYORI_DATA_DIR: folder })).toContain('デモ以外のデータ');
  expect(listing()).toEqual(before);
});
