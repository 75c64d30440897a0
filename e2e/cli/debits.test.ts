import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { debitResultOf } from '../../src-server/testing/bank-files';
import { newDatabase, scratchFolder } from '../../src-server/testing/databases';
import { COLLECTOR, debitContracts } from '../support/banking';
import { hiyori, runHiyori } from '../support/hiyori';
import { environmentOf, INIT, refusalOf } from './office';

it('exports one request however often it is run, and imports its result', async () => {
  const env = environmentOf(await newDatabase());
  const request = ['export', 'debits', '2026-10', '--date', '2026-11-27'];
  for (const args of [INIT, ['import', ...debitContracts(scratchFolder())], ['close', '2026-10']])
    await hiyori(args, env);
  expect(await refusalOf(request, env)).toContain('hiyori collector');
  await hiyori(COLLECTOR, env);

  const file = await hiyori(request, env);
  expect(file.split('\r\n').map(({ length }) => length)).toEqual([120, 120, 120, 120, 120, 0]);
  expect(await runHiyori(request, env)).toEqual({
    code: 0,
    stdout: file,
    stderr: expect.stringContaining('引落日が今日以前です'),
  });

  const result = join(scratchFolder(), 'result.txt');
  writeFileSync(result, debitResultOf(Buffer.from(file)));
  expect(await hiyori(['import', result], env)).toMatch(/（口座振替の結果）: 振替済 2件/);
  const balances = JSON.parse(await hiyori(['export', 'balances', '--json'], env));
  expect(balances.filter(({ balance }) => balance !== 0)).toMatchObject([{ contract_no: 'D003' }]);
});
