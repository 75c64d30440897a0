import { expect, it } from 'vitest';
import { makeChange } from '@shared/api/stays/changes';
import { leaveFacility, previewLeaving } from '@shared/api/stays/leave-facility';
import { customers } from '@shared/api/masters/partners';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';

const server = useTestServer();

it('retires a facility and ends its stays together, or does neither', async () => {
  const books = await openBooks(server);
  await books.moveTo('2026-10-30');
  const { facility, menus, addFacility } = books.company;
  const running = await books.addStay({ A: ['2026-10-01'] });
  await books.addStay({ A: ['2026-10-01', '2026-10-05'] });
  await books.addStay({ B: ['2026-10-28', '2026-10-29'] });
  await books.addStay({ B: ['2026-10-01'] }, { customer_id: (await addFacility()).id });
  const slippers = { kind: 'distribute', menu_id: menus.S, quantity: 1, distributed_on: '2026-10-20' };
  await books.admin.call(makeChange, { id: running.id, change: slippers });

  const leaving = { id: facility.id, end_on: '2026-10-25' };
  const preview = await books.admin.data(previewLeaving, leaving);
  expect(preview).toMatchObject({ ended: 1, cancelled: 1 });
  expect(preview.months[0].after - preview.months[0].before).toBe(-6 * 550 - 2 * 385);

  const leave = (more) => books.admin.send(leaveFacility, { ...leaving, version: 1, ...more });
  const isRetired = async () => (await books.admin.data(customers.get, { id: facility.id })).retired;
  expect((await leave({ end_on: '2026-10-19' })).body.errors.end_on[0]).toMatch(/^契約 K001：.*配布/);
  expect((await leave({ confirmed: 1 })).status).toBe(409);
  expect(await isRetired()).toBe(false);

  expect((await leave({ confirmed: 2 })).status).toBe(200);
  expect(await isRetired()).toBe(true);
  const totals = async (month) => (await books.close(month)).map(({ total }) => total);
  expect(await totals('2026-10')).toEqual([25 * 550 + 1_320, 5 * 550, 31 * 385]);
  expect(await totals('2026-11')).toEqual([30 * 385]);
});
