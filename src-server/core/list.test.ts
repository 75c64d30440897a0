import { expect, it } from 'vitest';
import { actionLog } from '@shared/api/office/action-log';
import { invoices } from '@shared/api/billing/invoices';
import { balances, payments } from '@shared/api/billing/ledger';
import { contracts } from '@shared/api/stays/contracts';
import { people } from '@shared/api/people/persons';
import { Role } from '@shared/enums/roles';
import { foldTallies } from '../db/tallies';
import { openBooks } from '../testing/test-books';
import { useTestServer } from '../testing/test-server';

const server = useTestServer();

it('pages from either end to the same rows, with tallies that equal a count', async () => {
  const neighbour = await openBooks(server);
  await neighbour.addStay({ A: ['2026-10-01'] });
  const books = await openBooks(server);
  const stays = [];
  // Starts repeat, and most have no end, so that ties and blanks are sorted too.
  for (let n = 0; n < 11; n++)
    stays.push(await books.addStay({ A: [`2026-10-1${n % 3}`, n % 4 ? null : '2026-10-20'] }));
  await books.close('2026-10');
  await foldTallies(server.db, '2026-11-05');
  await books.close('2026-11');
  for (const stay of stays.slice(0, 5)) await books.pay(stay, 1_000);
  await server.db.updateTable('people').set({ retired: true }).where('id', '=', stays[0].user_id).execute();
  const spare = await books.company.insert('people', { code: 'X', name: 'x', name_key: 'x', kana_key: '' });
  await server.db.deleteFrom('people').where('id', '=', spare.id).execute();
  const reader = await books.company.signIn(Role.Syscon);

  const totals = [];
  for (const [list, filters] of [
    [contracts],
    [people],
    [invoices],
    [invoices, { month: '2026-11' }],
    [payments],
    [balances],
    [actionLog],
  ]) {
    for (const sort of list.sortKeys.flatMap((key) => [key, `-${key}`])) {
      const whole = await reader.call(list.page, { ...filters, sort, per_page: 200 });
      const paged = [];
      for (let page = 1; page <= whole.data.length / 3 + 2; page++)
        paged.push(...(await reader.data(list.page, { ...filters, sort, per_page: 3, page })));
      expect(paged, `${list.noun} ${sort}`).toEqual(whole.data);
    }
    const { meta } = await reader.call(list.page, filters);
    const csv = String(await reader.call(list.csv, filters));
    totals.push([meta.total, csv.trimEnd().split('\r\n').length - 1]);
  }
  const log = totals.pop();
  expect(totals).toEqual([11, 10, 19, 8, 5, 11].map((total) => [total, total]));
  expect(log[0]).toBe(log[1]);
  await books.expectSound();
});
