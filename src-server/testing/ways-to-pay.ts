import { COLLECTOR } from './bank-files';
import { AGENT } from './store-notices';

/** Sets up store slips, direct debit and transfers, so that a family is offered them. */
export async function setUpWaysToPay({ db }, { id }) {
  for (const [table, settings] of Object.entries({ store_settings: AGENT, debit_settings: COLLECTOR }))
    await db
      .insertInto(table)
      .values({ company_id: id, ...settings })
      .onConflict((row) => row.doNothing())
      .execute();
  await db
    .updateTable('company_masters')
    .set({ bank_account: 'ひより銀行 本店 普通 1234567' })
    .where('company_id', '=', id)
    .execute();
}
