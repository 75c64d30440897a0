import { COLLECTOR } from './bank-files';
import { AGENT } from './store-notices';

/** Sets up store slips, direct debit and transfers, so that a family is offered them. */
export async function setUpWaysToPay({ db }, { id, insert }) {
  await insert('store_settings', AGENT);
  await insert('debit_settings', COLLECTOR);
  await db
    .updateTable('company_masters')
    .set({ bank_account: 'ひより銀行 本店 普通 1234567' })
    .where('company_id', '=', id)
    .execute();
}
