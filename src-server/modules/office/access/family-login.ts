// What a proved mobile number opens.
import { sql } from 'kysely';
import { Role } from '@shared/enums/roles';
import type { AuditNote, PublicContext } from '@server/core/context';
import { forbidden } from '@server/core/refusal';
import type { PersonId } from '@server/db/known';
import type { Db, Row } from '@server/db/schema';
import { startLogin } from './logins';

type Account = Row<'accounts'>;

const NUMBERS_LOCK = 2;

/** Held to the end of the transaction, so that two tabs cannot each open an account for one number. */
export async function holdNumber(db: Db, mobile: string): Promise<void> {
  await sql`select pg_advisory_xact_lock(${NUMBERS_LOCK}, hashtext(${mobile}))`.execute(db);
}

export function familyAccountOf(db: Db, companyId: number, mobile: string): Promise<Account | undefined> {
  return db
    .selectFrom('accounts')
    .selectAll()
    .where('company_id', '=', companyId)
    .where('login', '=', mobile)
    .where('role', '=', Role.Contractor)
    .executeTakeFirst();
}

/** It has no password until its holder sets one. */
export async function openFamilyAccount(
  ctx: PublicContext,
  fields: Pick<Account, 'company_id' | 'name' | 'login'> & { person_id: PersonId },
): Promise<Account> {
  const account = await ctx.db
    .insertInto('accounts')
    .values({ ...fields, role: Role.Contractor })
    .returningAll()
    .executeTakeFirstOrThrow();
  ctx.audit({
    ...byHolder(account),
    subject: { table: 'accounts', id: account.id },
    after: { mobile: account.login },
  });
  return account;
}

export async function signInByCode(ctx: PublicContext, account: Account): Promise<void> {
  if (account.disabled_at !== null)
    throw forbidden('このマイページはご利用を停止しています。お電話でお問い合わせください。');
  await startLogin(ctx, account, { by_code: true });
  ctx.audit(byHolder(account));
}

function byHolder({ company_id, id, name, person_id }: Account): AuditNote {
  return { by: { companyId: company_id, accountId: id, name }, personId: person_id ?? undefined };
}
