import { makeChange } from '@shared/api/stays/changes';
import { createContract, getContract } from '@shared/api/stays/contracts';
import { Role } from '@shared/enums/roles';
import { openBooks } from './test-books';

/** A facility on 20 October, with a nurse for each ward. Entries are due by the 5th. Plan A is 550 yen a day. */
export async function openWard(server, profile) {
  const books = await openBooks(server, { threshold_day: 5, ...profile });
  const { company } = books;
  const { facility, menus } = company;
  const here = { books, company, facility, menus, place: { customer_id: facility.id } };

  here.moveTo = async (time) => {
    await books.moveTo(time);
    here.office = books.admin;
    here.nurse = await company.signIn(Role.CustomerGu, { wardIds: [facility.east] });
  };
  here.westNurse = () => company.signIn(Role.CustomerGu, { wardIds: [facility.west] });
  here.admit = async (name, fields, by = here.office) => {
    const user = {
      name,
      kana: 'リヨウシャ',
      postal_code: '0600001',
      address: '北海道札幌市中央区北一条西2-3',
    };
    const stay = { ward_id: facility.east, room: '301', start_on: '2026-10-11', plan_id: menus.A };
    const contract = { ...here.place, user, relationship: 1, payment_type: 1, ...stay, ...fields };
    return (await by.data(createContract, contract)).id;
  };
  here.enter = (id, change, by = here.nurse, reason) => by.data(makeChange, { id, change, reason });
  here.read = (id) => here.office.data(getContract, { id });
  await here.moveTo('2026-10-20');
  return here;
}
