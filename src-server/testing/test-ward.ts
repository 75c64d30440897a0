import { Role } from '@shared/enums/roles';
import { openBooks } from './test-books';

/** On 2026-10-20: 佐藤 and 鈴木 on the east ward, whose nurse is signed in, and 田中 on the west. */
export async function openWard(server, { threshold_day = null } = {}) {
  const books = await openBooks(server);
  const { id: companyId, facility, menus, insert, signIn } = books.company;
  await server.db
    .updateTable('company_masters')
    .set({ threshold_day })
    .where('company_id', '=', companyId)
    .execute();

  async function admit(name, codes, start_on, ward_id, room) {
    const stay = await books.addStay(Object.fromEntries(codes.map((code) => [code, [start_on]])), { name });
    await insert('placements', { contract_id: stay.id, start_on, ward_id, room });
    return stay;
  }
  const sato = await admit('佐藤 花子', ['A', 'W', 'L'], '2026-10-10', facility.east, '10');
  const suzuki = await admit('鈴木 ミツ', ['B'], '2026-10-12', facility.east, '9');
  const tanaka = await admit('田中 清', ['A'], '2026-10-10', facility.west, '201');

  const type_id = (await insert('types', { name: '寝巻' })).id;
  const sizes = {};
  for (const [position, name] of ['M', 'L'].entries())
    sizes[name] = (await insert('specs', { type_id, name, position })).id;
  await server.db.updateTable('menus').set({ type_id }).where('id', '=', menus.A).execute();
  await server.db
    .updateTable('contract_details')
    .set({ spec_id: sizes.M })
    .where((row) => row.and({ contract_id: sato.id, menu_id: menus.A }))
    .execute();

  await books.moveTo('2026-10-20');
  const signInNurse = () => signIn(Role.CustomerGu, { wardIds: [facility.east] });
  return { books, facility, menus, sizes, sato, suzuki, tanaka, signInNurse, nurse: await signInNurse() };
}
