import { Relationship } from '@shared/enums/people';
import { Role } from '@shared/enums/roles';
import { hashToken } from '../modules/office/access/secrets';

/** The cookie of an entry that our own family has taken as far as the final screen. */
export async function addEntry({ db }, { own: { ids, books }, accounts }) {
  const account = accounts[Role.Contractor];
  const home = { kana: 'ジブン', postal_code: '1000001', address: '東京都千代田区千代田1' };
  await db.updateTable('people').set(home).where('id', '=', ids.people).execute();
  await books.company.insert('entries', {
    token_hash: hashToken('our-entry'),
    customer_id: ids.customers,
    mobile: account.login,
    proved: true,
    account_id: account.id,
    borrowed: true,
    user_id: ids.people,
    relationship: Relationship.self,
    expires_at: new Date('2030-01-01'),
  });
  return 'hiyori_entry=our-entry';
}
