import { createHash, randomBytes } from 'node:crypto';
import { hash, verify } from '@node-rs/argon2';

// The library's default algorithm is Argon2id. These costs are OWASP's first recommendation.
const COST = { memoryCost: 19_456, timeCost: 2, parallelism: 1 };

/** NFKC, so that a password typed with the IME on is the same password. */
export function hashPassword(password: string): Promise<string> {
  return hash(password.normalize('NFKC'), COST);
}

/** With no hash to check it does the same work, so that timing does not tell which accounts exist. */
export async function passwordMatches(passwordHash: string | null, password: string): Promise<boolean> {
  if (passwordHash !== null) return verify(passwordHash, password.normalize('NFKC'));
  await hashPassword(password);
  return false;
}

export function newToken(): string {
  return randomBytes(32).toString('base64url');
}

/** A token is random enough that a fast hash protects it. */
export function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}
