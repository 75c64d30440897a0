import fc from 'fast-check';
import { beforeEach, expect, it } from 'vitest';
import { previewClose } from '@shared/api/billing/closing';
import { confirmationOf } from '@shared/api/imports/effects';
import { importFiles } from '@shared/api/imports/imports';
import { sum } from '@shared/kit/collections';
import { addDays } from '@shared/japanese/calendar';
import { exampleFiles } from '../../testing/examples';
import { csv, importingCompany } from '../../testing/importing';
import { useTestServer } from '../../testing/test-server';

const server = useTestServer();
const PRICE = '施設コード,施設名,メニューコード,メニュー名,区分,料金種別,単価,税区分,適用開始日';
const priceFrom = (date, yen = 600) =>
  csv('p.csv', PRICE, `H001,さくら中央病院,A,Aプラン,基本,日額,${yen},標準,${date}`);
let office;

beforeEach(async () => {
  server.setClock('2026-11-20');
  office = await importingCompany(server);
  await office.load(...exampleFiles('spreadsheets/base'));
  await office.close('2026-10');
});

it('shows what a price dated a year early does to closed months, and a right one to its first', async () => {
  expect((await office.check(priceFrom('2026/4/1'))).effect.months).toMatchObject([
    { month: '2026-10', closed: true, contracts: 3, charges: 34 * 50 },
    { month: '2026-11', closed: false, contracts: 1, charges: 30 * 50 },
  ]);
  expect((await office.load(priceFrom('2027/4/1'))).effect.months).toMatchObject([
    { month: '2027-04', closed: false, contracts: 1, charges: 30 * 50 },
  ]);
});

it('counts money in the month of its date', async () => {
  const { effect } = await office.check(
    csv('o.csv', '契約番号,基準日,繰越残高', 'K001,2026/9/30,700'),
    csv('m.csv', '入金番号,契約番号,入金日,入金額', 'P1,K001,2026/10/31,100'),
    csv('s.csv', '日付,摘要,入金金額', '2026/11/19,ｺﾞﾄｳ ｷﾖｳｺ,11000'),
  );
  expect(effect.months.map(({ opening, paid }) => [opening, paid])).toEqual([
    [700, 0],
    [0, 100],
    [0, 11_000],
  ]);
  expect(confirmationOf(effect)).toBe('[]');
});

it('imports nothing if closed months would change otherwise than was confirmed', async () => {
  const files = [priceFrom('2026/4/1')];
  const confirmed = confirmationOf((await office.check(...files)).effect);
  await office.load(csv('e.csv', '契約番号,除外開始日,除外終了日', 'K001,2026/10/2,2026/10/2'));
  const before = await office.snapshot();
  expect((await office.admin.send(importFiles, { files, confirmed })).status).toBe(409);
  expect(await office.snapshot()).toEqual(before);
  await office.admin.call(importFiles, {
    files,
    confirmed: confirmationOf((await office.check(...files)).effect),
  });
});

it('is to the yen what the next close then bills', async () => {
  const day = fc.nat(60).map((days) => addDays('2026-10-01', days));
  const few = fc.integer({ min: 1, max: 4 });
  const file = fc.oneof(
    fc.tuple(day, few).map(([on, n]) => priceFrom(on, 500 + n)),
    fc
      .tuple(fc.constantFrom('A', 'W', 'L'), few, day, few)
      .map(([menu, n, end, quantity]) =>
        csv(
          'c.csv',
          '契約番号,施設コード,利用者氏名,利用者カナ,メニューコード,開始日,終了日,数量',
          `N${n},H001,森,モリ,${menu},2026-10-01,${end},${quantity}`,
        ),
      ),
    fc
      .tuple(fc.constantFrom('K001', 'K003'), fc.constantFrom('2026-10-03', '2026-10-29'), few)
      .map(([number, on, n]) =>
        csv('e.csv', '契約番号,除外開始日,除外終了日', `${number},${on},${addDays(on, n)}`),
      ),
    fc
      .tuple(few, few, few)
      .map(([number, n, quantity]) =>
        csv(
          'd.csv',
          '配布番号,契約番号,メニューコード,配布日,数量',
          `D${number},${n > 2 ? 'K001' : 'K002'},S,2026-10-0${5 + n},${quantity}`,
        ),
      ),
  );
  await office.load(csv('p.csv', PRICE, 'H001,さくら中央病院,S,室内履き,オプション,都度,1320,標準,2026/4/1'));
  const preview = () => office.admin.data(previewClose, { month: '2026-11' });

  const agrees = fc.asyncProperty(
    fc.uniqueArray(file, { minLength: 1, selector: ({ name }) => name }),
    async (files) => {
      const before = await preview();
      const { months } = (await office.load(...files)).effect;
      const after = await preview();
      const changeOf = (some) => sum(some, ({ charges }) => charges);
      expect(changeOf(months)).toBe(after.total - before.total);
      expect(changeOf(months.filter(({ closed }) => closed))).toBe(after.adjustments - before.adjustments);
    },
  );
  await fc.assert(agrees, { seed: 12, numRuns: 25, endOnFailure: true });
});
