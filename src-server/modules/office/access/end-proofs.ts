import type { Db } from '@server/db/schema';

export const CODE_TRIES = 5;

/** The caller holds the number. A code keeps its row, so that its page can still ask for another. */
export async function endCodes(db: Db, mobile: string): Promise<void> {
  await db
    .updateTable('sms_codes')
    .set({ tries: CODE_TRIES, code_hash: '' })
    .where('mobile', '=', mobile)
    .execute();
}

/** Also ends what spent codes have opened and that could still become a login: tickets, and entries not yet joined. */
export async function endProofs(db: Db, mobile: string): Promise<void> {
  await endCodes(db, mobile);
  await db.deleteFrom('proved_numbers').where('mobile', '=', mobile).execute();
  await db
    .updateTable('entries')
    .set({ expires_at: new Date(0) })
    .where('mobile', '=', mobile)
    .where('proved', '=', true)
    .where((eb) => eb('account_id', 'is', null).or('borrowed', '=', true))
    .execute();
}
