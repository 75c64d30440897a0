import { sql } from 'kysely';
import { SIDES_OF } from '@shared/enums/chat';
import { Role } from '@shared/enums/roles';
import type { Context } from '@server/core/context';
import { publish } from '@server/core/live';
import { familySees, type ThreadRow } from './threads';

/** The sender's side too, whose colleagues share the thread and its unread count. */
export async function tellBothSides(ctx: Context, thread: ThreadRow): Promise<void> {
  const sides = SIDES_OF[thread.kind];
  await publish(ctx, 'chat', {
    ...(sides.includes('office') && { roles: [Role.Syscon] }),
    ...(thread.customer_id !== null && {
      customerId: thread.customer_id,
      wardIds: await wardsOf(ctx, thread),
    }),
    ...(sides.includes('family') && { accountIds: await familyAccounts(ctx, thread) }),
  });
}

/** With none, staff who are limited to wards hear nothing. */
async function wardsOf({ db, today }: Context, { ward_id, contract_id }: ThreadRow): Promise<number[]> {
  if (contract_id === null) return ward_id === null ? [] : [ward_id];
  const { rows } = await sql<{ ward_id: number }>`
    select ward_id from placement_on(${contract_id}, ${today}) where ward_id is not null`.execute(db);
  return rows.map((row) => row.ward_id);
}

async function familyAccounts({ db }: Context, { id }: ThreadRow): Promise<number[]> {
  const accounts = await db
    .selectFrom('chat_threads')
    .innerJoin('accounts', 'accounts.person_id', 'chat_threads.person_id')
    .select('accounts.id')
    .where('chat_threads.id', '=', id)
    .where(familySees)
    .execute();
  return accounts.map((account) => account.id);
}
