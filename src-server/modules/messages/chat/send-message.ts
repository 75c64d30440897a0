import { sql } from 'kysely';
import * as api from '@shared/api/messages/chat';
import { otherSide, sideOf } from '@shared/enums/chat';
import { after } from '@server/core/durations';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { describeThreads } from './describe-threads';
import { REMIND_AFTER_MS } from './remind-families';
import { tellBothSides } from './tell-both-sides';
import { auditThread, lockThread } from './threads';

export const sendMessage = implement(api.sendMessage, async (ctx, { id, key, body }) => {
  const { db, now, actor } = ctx;
  const thread = await lockThread(ctx, id);
  const side = sideOf(actor.role);
  await auditThread(ctx, thread);

  // Before asking whether it is closed: what was stored must not be reported as refused.
  const stored = await db
    .selectFrom('chat_messages')
    .select(['number', 'side', 'body'])
    .where((eb) => eb.and({ thread_id: id, key }))
    .executeTakeFirst();
  if (stored?.side === side && stored.body === body) return { data: stored };
  if (stored) throw conflict('同じキーで、別のメッセージがすでに送信されています。');
  const closed = (await describeThreads(ctx, [id]))[0]?.closed;
  if (closed) throw conflict(closed);

  const number = thread.last_number + 1;
  const message = await db
    .insertInto('chat_messages')
    .values({
      company_id: ctx.companyId,
      thread_id: id,
      number,
      key,
      side,
      sender_name: actor.name,
      body,
      sent_at: now,
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  const other = otherSide(thread.kind, side);
  const unread = `${other}_unread` as const;
  await db
    .updateTable('chat_threads')
    .set({ last_number: number, last_message_id: message.id, last_side: side })
    .set(unread, thread[unread] + 1)
    // Only the first unread message starts the wait, so several in a row bring one SMS.
    .$if(other === 'family' && thread[unread] === 0, (update) =>
      update.set({ remind_at: after(now, REMIND_AFTER_MS) }),
    )
    .where('id', '=', id)
    .execute();
  await tellBothSides(ctx, thread);
  return { data: { number } };
});

export const markRead = implement(api.markRead, async (ctx, { id, number }) => {
  const thread = await lockThread(ctx, id);
  const side = sideOf(ctx.actor.role);
  await auditThread(ctx, thread);
  const read = Math.min(number, thread.last_number);
  if (read <= thread[`${side}_read`]) return { data: { id } };

  const { unread } = await ctx.db
    .selectFrom('chat_messages')
    .select(sql<number>`count(*)::integer`.as('unread'))
    .where('thread_id', '=', id)
    .where('number', '>', read)
    .where('side', '<>', side)
    .executeTakeFirstOrThrow();
  await ctx.db
    .updateTable('chat_threads')
    .set(`${side}_read`, read)
    .set(`${side}_unread`, unread)
    // What is still unread came after the family last looked, so it earns an SMS of its own.
    .$if(side === 'family', (update) =>
      update.set({ remind_at: unread === 0 ? null : after(ctx.now, REMIND_AFTER_MS) }),
    )
    .where('id', '=', id)
    .execute();
  await tellBothSides(ctx, thread);
  return { data: { id } };
});
