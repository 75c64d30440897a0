// Who applies, and which users and facilities are theirs to name.
import { sql } from 'kysely';
import { Relationship } from '@shared/enums/people';
import { systemActor } from '@server/core/actor';
import { asVisitor } from '@server/core/as-visitor';
import type { Context, PublicContext } from '@server/core/context';
import { after, DAY_MS, HOUR_MS } from '@server/core/durations';
import { equalTo } from '@server/core/list';
import { forbidden, invalid, notFound } from '@server/core/refusal';
import { scopedQuery } from '@server/core/scope';
import type { CustomerId, PersonId } from '@server/db/known';
import type { Row } from '@server/db/schema';
import { signInByCode } from '@server/modules/office/access/family-login';
import { currentEntry, familyOf, saveEntry, type Entry } from './entries';
import { customerOf } from './obstacles';

export type Account = Row<'accounts'> & { person_id: PersonId };

/** How long a proved number counts when no login has taken over from it. */
export const PROOF_LIFETIME_MS = 2 * HOUR_MS;

const VISITOR = 'お申込みの方';

/**
 * Acts as the applicant, never as a member of staff who is signed in beside them. It reads the whole
 * company, since an applicant has no contract yet to see it through: check every id that they give first.
 */
export function asApplicant(ctx: PublicContext, companyId: number, account?: Account): Context {
  const visitor = asVisitor(ctx, companyId, account?.name ?? VISITOR);
  const actor = { ...visitor.actor, accountId: account?.id ?? null, personId: account?.person_id ?? null };
  return {
    ...visitor,
    actor,
    from: (table) => scopedQuery(ctx.db, systemActor(companyId, actor.name), ctx.today, table),
    audit: (note) => ctx.audit({ by: actor, ...note }),
  };
}

export async function accountOf({ db }: PublicContext, id: number | null): Promise<Account> {
  const account = await db
    .selectFrom('accounts')
    .selectAll()
    .where('id', '=', id)
    .$narrowType<{ person_id: PersonId }>()
    .executeTakeFirstOrThrow(notFound);
  if (account.disabled_at !== null)
    throw forbidden('このマイページはご利用を停止しています。お電話でお問い合わせください。');
  return account;
}

/** Signs the browser in, unless it is a nurse's: she keeps her login, and the family leaves none behind. */
export async function joinAccount(ctx: PublicContext, entry: Entry, account: Account): Promise<Entry> {
  const borrowed = ctx.actor !== null && !familyOf(ctx);
  if (!borrowed) await signInByCode(ctx, account);
  const expires_at = after(ctx.now, borrowed ? PROOF_LIFETIME_MS : DAY_MS);
  return saveEntry(ctx, entry, { account_id: account.id, borrowed, expires_at });
}

export type KnownUser = Row<'people'> & { relationship: Relationship | null };

/** Those whom an account has signed for or added, and last its holder. An invitation gives none. */
export async function usersOf({ db }: PublicContext, { id, person_id }: Account): Promise<KnownUser[]> {
  const { rows } = await sql<KnownUser>`
    select * from (
      select distinct on (people.id) people.*, theirs.relationship
      from (
        select user_id, relationship, id turn from contracts where contractor_user_id = ${person_id}
        union all select person_id, relationship, 0 from added_users where account_id = ${id}
        union all select ${person_id}::integer, ${Relationship.self}::smallint, 0
      ) theirs join people on people.id = theirs.user_id
      where died_on is null and not retired
      order by people.id, turn desc
    ) known order by id = ${person_id}, id`.execute(db);
  return rows;
}

/** The facility of the caller's entry, or of a contract that they signed. */
export async function facilityFor(ctx: PublicContext, id: number): Promise<Row<'customers'>> {
  const own = (await currentEntry(ctx))?.customer_id;
  if (own === id) return customerOf(ctx, own);
  const { customer_id } = await ctx.db
    .selectFrom('contracts')
    .select('customer_id')
    .where('contractor_user_id', '=', familyOf(ctx)?.personId ?? null)
    .where(equalTo({ customer_id: id }))
    .limit(1)
    .executeTakeFirstOrThrow(notFound);
  return customerOf(ctx, customer_id);
}

export async function requireWard(
  { db }: PublicContext,
  customerId: CustomerId | null,
  wardId: number | null,
): Promise<void> {
  if (wardId === null) return;
  await db
    .selectFrom('wards')
    .select('id')
    .where('id', '=', wardId)
    .where('customer_id', '=', customerId)
    .where('retired', '=', false)
    .executeTakeFirstOrThrow(() => invalid('ward_id', '病棟をもう一度お選びください'));
}
