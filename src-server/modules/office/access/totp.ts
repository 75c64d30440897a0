import { sql } from 'kysely';
import { Secret, TOTP } from 'otpauth';
import { Role } from '@shared/enums/roles';
import { parseOneTimeCode } from '@shared/japanese/numbers';
import type { PublicContext } from '@server/core/context';
import type { Db } from '@server/db/schema';
import { spendRecoveryCode } from './recovery-codes';

/** For a query over `accounts`. A stand-in has the owner's authenticator, and both companies' rules. */
export const mustSetUpTotp = sql<boolean>`(
  accounts.role <> ${sql.lit(Role.Contractor)}
  and exists (
    select from accounts own join companies on companies.id in (own.company_id, accounts.company_id)
    where own.id = coalesce(accounts.stands_for, accounts.id) and companies.totp_required
      and not exists (select from authenticators where account_id = own.id and secret is not null)))`;

export function newAuthenticator(login: string): { secret: string; uri: string } {
  const totp = new TOTP({ issuer: 'Hiyori', label: login, secret: new Secret({ size: 20 }) });
  return { secret: totp.secret.base32, uri: totp.toString() };
}

/** The 30-second step that a code belongs to. A phone's clock may be one step out. */
export function stepOf(secret: string, code: string, now: Date): number | null {
  const totp = new TOTP({ secret });
  const timestamp = now.getTime();
  const drift = totp.validate({ token: code, timestamp, window: 1 });
  return drift === null ? null : totp.counter({ timestamp }) + drift;
}

export async function totpSecretOf(db: Db, accountId: number): Promise<string | null> {
  const found = await db
    .selectFrom('authenticators')
    .select('secret')
    .where('account_id', '=', accountId)
    .executeTakeFirst();
  return found?.secret ?? null;
}

/** Accepts a code from the app or a recovery code, each only once however many requests race for it. */
export async function spendCode(
  { db, now }: PublicContext,
  accountId: number,
  secret: string,
  given: string,
): Promise<boolean> {
  const code = parseOneTimeCode(given);
  if (!code.ok) return spendRecoveryCode(db, accountId, given);
  const step = stepOf(secret, code.value, now);
  if (step === null) return false;
  const { numUpdatedRows } = await db
    .updateTable('authenticators')
    .set({ last_step: step })
    .where('account_id', '=', accountId)
    .where('last_step', '<', step)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}
