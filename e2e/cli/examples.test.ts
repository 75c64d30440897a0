import { expect, it } from 'vitest';
import { describeOnBoth, newDatabase } from '../../src-server/testing/databases';
import { balancesOf, exampleFiles, expected, totalsOf } from '../../src-server/testing/examples';
import { hiyori } from '../support/hiyori';
import { environmentOf, INIT } from './office';

describeOnBoth('the worked examples', (kind) => {
  it.each(['UTC', 'America/Los_Angeles'])('give expected.json with TZ=%s', async (TZ) => {
    const env = { ...environmentOf(await newDatabase(kind)), TZ };
    const exported = async (...args) => JSON.parse(await hiyori(['export', ...args, '--json'], env));
    await hiyori(INIT, env);

    for (const [folder, month] of [
      ['october', '2026-10'],
      ['november', '2026-11'],
    ]) {
      await hiyori(['import', ...exampleFiles(folder).map(({ path }) => path)], env);
      await hiyori(['close', month], env);
      const invoices = await exported('invoices', month);
      expect(totalsOf(invoices)).toEqual(expected[month]);
      expect(invoices).toHaveLength(Object.keys(expected[month]).length);
    }
    expect(await hiyori(['close', '2026-11'], env)).toContain('すでに締めています');
    expect(balancesOf(await exported('balances'))).toEqual(expected.balances);
    expect(await hiyori(['verify'], env)).toContain('食い違いはありません');
  });
});
