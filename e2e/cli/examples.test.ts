import { expect, it } from 'vitest';
import { describeOnBoth, newDatabase } from '../../src-server/testing/databases';
import {
  expectedOfPayers,
  balancesOf,
  exampleFiles,
  expected,
  totalsOf,
} from '../../src-server/testing/examples';
import { hiyori } from '../support/hiyori';
import { environmentOf, INIT, newOffice } from './office';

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

  it('go to a mailing house, roll forward, lock and give a journal', async () => {
    const env = await newOffice(kind);
    const load = (folder) => hiyori(['import', ...exampleFiles(folder).map(({ path }) => path)], env);
    const rolled = async (month) => JSON.parse(await hiyori(['export', 'receivables', month, '--json'], env));
    await load('october');
    await hiyori(['close', '2026-10'], env);
    expect(await hiyori(['export', 'mailing', '2026-10'], env)).toMatch(/請求書番号,.*\r\n0000000\d,/);
    expect(await hiyori(['export', 'mailing', '2026-10', '--new-only'], env)).not.toContain('請求書番号');
    await hiyori(['lock', '2026-10'], env);
    const october = await rolled('2026-10');
    expect(october).toContainEqual(
      expect.objectContaining({
        contract_no: 'K001',
        payer_code: null,
        opening: 0,
        invoiced: 17_050,
        closing: 17_050,
      }),
    );
    await load('november');
    await hiyori(['close', '2026-11'], env);
    expect(await rolled('2026-10')).toEqual(october);
    expect(await hiyori(['export', 'journal', '2026-11', '--format', 'freee', '--sum', 'day'], env)).toMatch(
      /\[明細行\],2026\/11\/30,\d+,売掛金,/,
    );
  });

  it('bill each payer its part, and settle a discharge once', async () => {
    const env = await newOffice(kind);
    const exported = async (...args) => JSON.parse(await hiyori(['export', ...args, '--json'], env));
    const load = (folder) =>
      hiyori(['import', ...exampleFiles(`payers/${folder}`).map(({ path }) => path)], env);
    await load('october');
    await hiyori(['close', '2026-10'], env);
    await load('november');
    await hiyori(['settle', 'K102'], env);
    await hiyori(['close', '2026-11'], env);
    for (const month of ['2026-10', '2026-11']) {
      const invoices = await exported('invoices', month);
      expect(totalsOf(invoices)).toEqual(expectedOfPayers[month]);
      expect(invoices).toHaveLength(Object.keys(expectedOfPayers[month]).length);
    }
    expect(balancesOf(await exported('balances'))).toEqual(expectedOfPayers.balances);
    expect(await hiyori(['verify'], env)).toContain('食い違いはありません');
  });

  it('leave no yen of tax when a month is credited back a day at a time', async () => {
    const env = environmentOf(await newDatabase(kind));
    const [prices, ...later] = exampleFiles('credited-back')
      .map(({ path }) => path)
      .sort();
    await hiyori([...INIT, '--tax-basis', 'exclusive'], env);
    const balances = [];
    for (const [index, file] of later.entries()) {
      await hiyori(['import', prices, file], env);
      await hiyori(['close', `2026-0${6 + index}`], env);
      if (index >= 2)
        balances.push(balancesOf(JSON.parse(await hiyori(['export', 'balances', '--json'], env))));
    }
    expect(balances).toEqual([{ K001: 501 }, {}]);
    expect(await hiyori(['verify'], env)).toContain('食い違いはありません');
  });
});
