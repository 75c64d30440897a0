import { sql } from 'kysely';
import { expect, it, onTestFinished } from 'vitest';
import { systemActor } from '../../core/actor';
import { run } from '../../core/run';
import { withdrawDeath } from '../../modules/stays/changes/deaths/record-death';
import { newDatabase } from '../../testing/databases';
import { addCompany } from '../../testing/test-company';
import { startTestServer } from '../../testing/test-server';
import { openDatabase } from '../database';
import { applyMigrations, MIGRATIONS } from '../migrate';

it('ends stored stays at a death, records the deaths that ends reported, and can still take one back', async () => {
  const database = await newDatabase();
  const old = await openDatabase(database);
  await applyMigrations(
    old.db,
    MIGRATIONS.slice(
      0,
      MIGRATIONS.findIndex((name) => name.endsWith('-deaths')),
    ),
  );
  const { insert, addFacility, menus } = await addCompany(old);
  let serial = 0;
  const person = (died_on) =>
    insert('people', { code: `P${++serial}`, name: '森', name_key: '森', kana_key: '', died_on });
  async function stay({ id: user_id }, end_reason, ...details) {
    const { id } = await insert('contracts', {
      contract_no: `K${++serial}`,
      // Apart, since taking a death back may not bill a day twice at one facility.
      customer_id: (await addFacility()).id,
      user_id,
      process_status: 3,
      payment_type: 4,
      end_reason,
    });
    for (const [menu, start_on, end_on] of details)
      await insert('contract_details', {
        contract_id: id,
        menu_id: menus[menu],
        menu_kind: 'base',
        quantity: 1,
        start_on,
        end_on,
      });
  }
  const [recorded, reported, readmitted] = [
    await person('2026-09-10'),
    await person(null),
    await person(null),
  ];
  await stay(recorded, null, ['A', '2026-09-01', '2026-09-14'], ['B', '2026-09-15', null]);
  await stay(recorded, 1, ['A', '2026-09-20', '2026-09-21']);
  await stay(reported, 3, ['A', '2026-09-01', '2026-09-05']);
  await stay(readmitted, 3, ['A', '2026-09-01', '2026-09-05']);
  await stay(readmitted, null, ['A', '2026-09-20', null]);
  await old.close();

  const server = await startTestServer({ database });
  onTestFinished(() => server.stop());
  const stays = async () =>
    (
      await sql`select concat_ws(' ', died_on, process_status, end_on, end_reason) stay
      from contracts join people on people.id = user_id order by contracts.id`.execute(server.db)
    ).rows.map((row) => row.stay);
  expect(await stays()).toEqual([
    '2026-09-10 3 2026-09-10 3',
    '2026-09-10 5 2026-09-21 1',
    '2026-09-05 3 2026-09-05 3',
    '3 2026-09-05 3',
    '3',
  ]);

  await run(server.app, { actor: systemActor(recorded.company_id, '本社') }, withdrawDeath, {
    id: recorded.id,
    version: 1,
    reason: '人違い',
  });
  expect((await stays()).slice(0, 2)).toEqual(['3', '3 2026-09-21 1']);
  expect(
    await server.db.selectFrom('contract_details').select('id').where('menu_id', '=', menus.B).execute(),
  ).toHaveLength(1);
});
