import { createHash } from 'node:crypto';
import type { Context } from './context';
import { conflict } from './refusal';

export const IDEMPOTENCY_KEY_LIFETIME_MS = 24 * 3_600_000;

function hashOf(request: unknown): string {
  const hash = createHash('sha256');
  const text = JSON.stringify(request, (_, value: unknown) => {
    if (!(value instanceof Uint8Array)) return value;
    hash.update(value);
    return value.length;
  });
  return hash.update(text).digest('hex');
}

/**
 * Does the work once per key, and gives a repeat the first answer. The key is claimed in the work's own
 * transaction: a repeat that arrives meanwhile waits for it, and a refusal leaves the key free.
 */
export async function once(
  ctx: Context,
  key: string,
  request: unknown,
  work: () => Promise<unknown>,
): Promise<unknown> {
  const identity = { company_id: ctx.companyId, account_id: ctx.actor.accountId ?? 0, key };
  const request_hash = hashOf(request);
  const claimed = await ctx.db
    .insertInto('idempotency_keys')
    .values({ ...identity, request_hash, created_at: ctx.now })
    .onConflict((existing) => existing.doNothing())
    .returning('key')
    .executeTakeFirst();

  if (!claimed) {
    const first = await ctx.db
      .selectFrom('idempotency_keys')
      .select(['request_hash', 'response'])
      .where((row) => row.and(identity))
      .executeTakeFirstOrThrow();
    if (first.request_hash === request_hash) return first.response;
    throw conflict(
      'この操作は、別の内容ですでに保存されています。画面を開き直して、保存された内容を確かめてください。',
    );
  }

  const response = await work();
  await ctx.db
    .updateTable('idempotency_keys')
    .set({ response: response as object })
    .where((row) => row.and(identity))
    .execute();
  return response;
}
