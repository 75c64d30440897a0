import { sql } from 'kysely';
import type { Role } from '@shared/enums/roles';
import type { Topic } from '@shared/protocol/live';
import type { Db } from '../db/schema';
import { isPartner, type Actor } from './actor';

export const LIVE_CHANNEL = 'hiyori_live';

/** Who hears of a change. Anyone who matches one part does. */
export interface Audience {
  /** Everyone in the company who has one of these roles. */
  roles?: readonly Role[];
  /** A facility's staff. */
  customerId?: number;
  /** Of those who are limited to wards, only the staff of these. */
  wardIds?: readonly number[];
  accountIds?: readonly number[];
}

export interface Change {
  companyId: number;
  topic: Topic;
  audience: Audience;
}

/** A notification holds 8,000 bytes. */
const ACCOUNTS_A_NOTIFICATION = 500;

/** Tells the open screens of every server process, if and when the transaction commits. */
export async function publish(
  { db, companyId }: { db: Db; companyId: number },
  topic: Topic,
  { accountIds = [], ...others }: Audience,
): Promise<void> {
  for (let from = 0; from === 0 || from < accountIds.length; from += ACCOUNTS_A_NOTIFICATION) {
    const some = accountIds.slice(from, from + ACCOUNTS_A_NOTIFICATION);
    const change: Change = { companyId, topic, audience: { ...(from === 0 && others), accountIds: some } };
    await sql`select pg_notify(${LIVE_CHANNEL}, ${JSON.stringify(change)})`.execute(db);
  }
}

export function reaches({ companyId, audience }: Change, actor: Actor): boolean {
  const { roles = [], customerId, wardIds, accountIds = [] } = audience;
  if (actor.companyId !== companyId) return false;
  if (roles.includes(actor.role) || accountIds.some((id) => id === actor.accountId)) return true;
  if (!isPartner(actor) || actor.customerId !== customerId) return false;
  return !wardIds || actor.wardIds.length === 0 || wardIds.some((id) => actor.wardIds.includes(id));
}
