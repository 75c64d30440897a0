// Which threads are the actor's. `core/scope.ts` has the rules for partners and families.
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { sideOf, ThreadKind } from '@shared/enums/chat';
import type { AuditNote, Context } from '@server/core/context';
import { notFound } from '@server/core/refusal';
import type { Scoped } from '@server/core/scope';
import type { Row } from '@server/db/schema';

export type ThreadRow = Row<'chat_threads'>;

/** Head office sees every row of its company, but is no party to what a facility and a family say. */
export function ownThreads(ctx: Context): Scoped<'chat_threads'> {
  const threads = ctx.from('chat_threads');
  return sideOf(ctx.actor.role) === 'office'
    ? threads.where('chat_threads.kind', '<>', sql.lit(ThreadKind.facilityFamily))
    : threads;
}

export function findThread(ctx: Context, id: number): Promise<ThreadRow> {
  return ownThreads(ctx).selectAll().where('id', '=', id).executeTakeFirstOrThrow(notFound);
}

/** Sending and marking take turns on the thread's row. */
export function lockThread(ctx: Context, id: number): Promise<ThreadRow> {
  return ownThreads(ctx).selectAll().where('id', '=', id).forNoKeyUpdate().executeTakeFirstOrThrow(notFound);
}

/** For a row of `chat_threads`: whether its person still has it on the personal page, as `core/scope.ts` decides. */
export const familySees: RawBuilder<SqlBool> = sql`(chat_threads.contract_id is null or exists (
  select from contracts seen where seen.id = chat_threads.contract_id and (
    seen.contractor_user_id = chat_threads.person_id or exists (
      select from relatives where relatives.contract_id = seen.id
        and relatives.person_id = chat_threads.person_id and invited_by = seen.contractor_user_id))))`;

/** Puts the entry in the log of the user whom the thread is about. What was said stays out of the log. */
export async function auditThread(ctx: Context, { id, contract_id, person_id }: ThreadRow): Promise<void> {
  const contract =
    contract_id === null
      ? undefined
      : await ctx.db
          .selectFrom('contracts')
          .select('user_id')
          .where('id', '=', contract_id)
          .executeTakeFirst();
  const note: AuditNote = { subject: { table: 'chat_threads', id } };
  ctx.audit({ ...note, personId: contract?.user_id ?? person_id ?? undefined });
}
