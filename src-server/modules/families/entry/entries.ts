// The entry that a browser's cookie names.
import type { Updateable } from 'kysely';
import { LAPSED } from '@shared/api/families/entry';
import { Role } from '@shared/enums/roles';
import type { PublicContext } from '@server/core/context';
import { after, DAY_MS } from '@server/core/durations';
import { Refusal } from '@server/core/refusal';
import type { NewRow, Row, Schema } from '@server/db/schema';
import { hashToken, newToken } from '@server/modules/office/access/secrets';

export type Entry = Row<'entries'>;

/** The family that is signed in, if any. Staff apply as any visitor does. */
export function familyOf({ actor }: PublicContext): PublicContext['actor'] {
  return actor?.role === Role.Contractor ? actor : null;
}

/** One that has signed in to an account ends with that login. `hold` keeps it to the end of the transaction. */
export async function currentEntry(ctx: PublicContext, hold = false): Promise<Entry | null> {
  const token = ctx.visit?.entryToken;
  if (!token) return null;
  const entry = await ctx.db
    .selectFrom('entries')
    .selectAll()
    .where('token_hash', '=', hashToken(token))
    .where('expires_at', '>', ctx.now)
    .$if(hold, (query) => query.forUpdate())
    .executeTakeFirst();
  if (!entry) return null;
  return entry.account_id === null || entry.borrowed || entry.account_id === familyOf(ctx)?.accountId
    ? entry
    : null;
}

export function lapsed(): Refusal {
  return new Refusal(410, LAPSED);
}

/** Takes the place of any entry that the browser had. */
export async function startEntry(
  ctx: PublicContext,
  values: Omit<NewRow<'entries'>, 'token_hash' | 'expires_at'>,
): Promise<Entry> {
  await forgetEntry(ctx);
  const token = newToken();
  ctx.visit?.setEntryCookie({ token, lifetimeMs: DAY_MS });
  return ctx.db
    .insertInto('entries')
    .values({ ...values, token_hash: hashToken(token), expires_at: after(ctx.now, DAY_MS) })
    .returningAll()
    .executeTakeFirstOrThrow();
}

export async function forgetEntry({ db, visit }: PublicContext): Promise<void> {
  if (visit?.entryToken)
    await db.deleteFrom('entries').where('token_hash', '=', hashToken(visit.entryToken)).execute();
}

export function saveEntry(
  { db }: PublicContext,
  { id }: Entry,
  values: Updateable<Schema['entries']>,
): Promise<Entry> {
  return db
    .updateTable('entries')
    .set(values)
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirstOrThrow(lapsed);
}
