import { sql } from 'kysely';
import { present } from '@shared/kit/collections';
import type { Context, PublicContext } from '@server/core/context';
import { invalid } from '@server/core/refusal';
import type { Row } from '@server/db/schema';
import { passwordMatches } from './secrets';
import { throttle } from './throttle';

/**
 * The options of every use case that takes or gives a secret. Without the runner's transaction a wrong guess
 * stays counted, no connection waits on Argon2, and neither request nor answer is kept for an Idempotency-Key.
 */
export const HANDLES_SECRETS = { transaction: 'none' } as const;

/** The transaction of such a use case, once its slow checks are done. */
export function atomically<T>(ctx: PublicContext, work: (ctx: PublicContext) => Promise<T>): Promise<T> {
  return ctx.db.transaction().execute((db) => work({ ...ctx, db }));
}

/** The account that was signed in to, which is not the actor's while the owner works in another company. */
export function ownAccount({ db, actor }: Context): Promise<Row<'accounts'>> {
  const id = present(actor.accountId, 'an account');
  return db
    .selectFrom('accounts')
    .selectAll()
    .where('id', '=', sql<number>`(select coalesce(stands_for, id) from accounts where id = ${id})`)
    .executeTakeFirstOrThrow();
}

/** Asks for the password again, since a login may have been left open on a ward's tablet. */
export async function confirmPassword(ctx: Context, password: string): Promise<Row<'accounts'>> {
  const account = await ownAccount(ctx);
  const guesses = throttle(ctx, 'passwordByAccount', account.id);
  await guesses.count();
  if (!(await passwordMatches(account.password_hash, password)))
    throw invalid('password', 'パスワードが違います');
  await guesses.clear();
  return account;
}

/** Holds the account to the end of the transaction. False if its password has changed since it was read. */
export async function holdWithSamePassword(
  { db }: PublicContext,
  { id, password_hash }: Row<'accounts'>,
): Promise<boolean> {
  const held = await db
    .selectFrom('accounts')
    .select('password_hash')
    .where('id', '=', id)
    .forNoKeyUpdate()
    .executeTakeFirstOrThrow();
  return held.password_hash === password_hash;
}
