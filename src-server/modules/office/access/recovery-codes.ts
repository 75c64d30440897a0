import { randomInt } from 'node:crypto';
import { toHalfWidth } from '@shared/japanese/text';
import type { Db, Row } from '@server/db/schema';
import { hashToken } from './secrets';

const CODES = 10;
// No 0, 1, I or O, which are misread on paper. Twenty-four of these are 120 bits, enough for a fast hash.
const ALPHABET = '23456789ABCDEFGHJKLMNPQRSTUVWXYZ';

function newCode(): string {
  const group = (): string =>
    Array.from({ length: 4 }, () => ALPHABET.charAt(randomInt(ALPHABET.length))).join('');
  return Array.from({ length: 6 }, group).join('-');
}

function hashOf(code: string): string {
  return hashToken(toHalfWidth(code).toUpperCase().replace(/[\s-]/g, ''));
}

/** Replaces the account's codes. What this returns is the only copy. */
export async function issueRecoveryCodes(db: Db, { id, company_id }: Row<'accounts'>): Promise<string[]> {
  const codes = Array.from({ length: CODES }, newCode);
  await db.deleteFrom('recovery_codes').where('account_id', '=', id).execute();
  await db
    .insertInto('recovery_codes')
    .values(codes.map((code) => ({ company_id, account_id: id, code_hash: hashOf(code) })))
    .execute();
  return codes;
}

export async function spendRecoveryCode(db: Db, accountId: number, code: string): Promise<boolean> {
  const { numDeletedRows } = await db
    .deleteFrom('recovery_codes')
    .where('account_id', '=', accountId)
    .where('code_hash', '=', hashOf(code))
    .executeTakeFirstOrThrow();
  return numDeletedRows > 0;
}
