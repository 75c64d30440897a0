import { expect, it, onTestFinished } from 'vitest';
import { logIn } from '@shared/api/office/access';
import { Role } from '@shared/enums/roles';
import { newDatabase } from '../../testing/databases';
import { addCompany } from '../../testing/test-company';
import { startTestServer } from '../../testing/test-server';
import { openDatabase } from '../database';
import { applyMigrations, MIGRATIONS } from '../migrate';

it('closes the accounts of numbers that left the record, and dates changes of contractor from the log', async () => {
  const database = await newDatabase();
  const old = await openDatabase(database);
  await applyMigrations(old.db, MIGRATIONS.slice(0, MIGRATIONS.indexOf('037-receipts')));
  const { insert, addAccount, facility } = await addCompany(old);
  async function family(name, login, numbers) {
    const person = await insert('people', { code: name, name, name_key: name, kana_key: '', ...numbers });
    return { ...person, ...(await addAccount(Role.Contractor, { person_id: person.id, login })) };
  }
  const families = [
    await family('森', '09011110001', { mobile: '09011110001' }),
    await family('林', '09011110002', { phone: '09011110002' }),
    await family('原', '09011110003', { mobile: '09099990000' }),
  ];
  const [{ person_id }] = families;
  const stay = { contract_no: 'K1', customer_id: facility.id, process_status: 3, payment_type: 4 };
  const { id: contract_id } = await insert('contracts', { ...stay, user_id: person_id });
  const at = new Date('2026-11-12T03:00:00Z');
  for (const name of ['森', '記録にない人'])
    await insert('former_contractors', { contract_id, name, last_entry_id: 1 });
  await insert('audit_log', {
    ...{ at, actor_name: '本社', action: 'contracts.changeContractor', title: '契約者を変更' },
    ...{ subject_table: 'contracts', subject_id: contract_id, before: { contractor_user_id: person_id } },
  });
  await old.close();

  const server = await startTestServer({ database });
  onTestFinished(() => server.stop());
  const admitted = [];
  for (const { credentials } of families)
    admitted.push((await server.visitor().send(logIn, credentials)).status === 200);
  expect(admitted).toEqual([true, true, false]);
  expect(await server.db.selectFrom('former_contractors').select('left_at').orderBy('id').execute()).toEqual([
    { left_at: at },
    { left_at: null },
  ]);
});
