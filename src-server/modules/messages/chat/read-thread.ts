import * as api from '@shared/api/messages/chat';
import { present } from '@shared/kit/collections';
import { otherSide, sideOf } from '@shared/enums/chat';
import { CanChat } from '@shared/enums/office';
import { isHeadOffice } from '@server/core/actor';
import type { Context } from '@server/core/context';
import { find } from '@server/core/records';
import { implement } from '@server/core/use-case';
import type { ContractId } from '@server/db/known';
import { contractRows } from '@server/modules/stays/contracts/list-contracts';
import { describeThreads } from './describe-threads';
import { auditThread, findThread } from './threads';

export const getThread = implement(api.getThread, async (ctx, { id }) => {
  const { contract_id } = await findThread(ctx, id);
  const [thread] = await describeThreads(ctx, [id]);
  const shown = contract_id !== null && sideOf(ctx.actor.role) !== 'family';
  return { data: { ...present(thread), contract: shown ? await contractBeside(ctx, contract_id) : null } };
});

async function contractBeside(ctx: Context, id: ContractId): Promise<api.Thread['contract']> {
  const [contract] = await contractRows(ctx, [id]);
  if (!contract) return null;
  const allowed =
    isHeadOffice(ctx.actor) ||
    (await find(ctx, 'customers', present(ctx.actor.customerId))).can_chat === CanChat.enabled;
  return { ...contract, family_reachable: allowed && contract.contractor_name !== null };
}

export const getMessages = implement(api.getMessages, async (ctx, { id, after, before }) => {
  const thread = await findThread(ctx, id);
  const side = sideOf(ctx.actor.role);
  const end = Math.min(thread.last_number, (before ?? Infinity) - 1);
  const start = after ?? end - api.MESSAGES_PER_READ;
  const rows = await ctx.db
    .selectFrom('chat_messages')
    .selectAll()
    .where('thread_id', '=', id)
    .where('number', '>', start)
    .where('number', '<=', Math.min(end, start + api.MESSAGES_PER_READ))
    .orderBy('number')
    .execute();

  // A family is told which office answered, and not the names of its staff.
  const office = side === 'family' ? (await describeThreads(ctx, [id]))[0]?.title : undefined;
  const messages = rows.map((row) => ({
    ...row,
    ours: row.side === side,
    sender: (row.side === side ? undefined : office) ?? row.sender_name,
    sent_at: row.sent_at.toISOString(),
  }));
  // Opening a thread is logged, and keeping up with it is not.
  if (after === null && before === null && messages.length > 0) await auditThread(ctx, thread);
  return {
    data: {
      messages,
      last_number: thread.last_number,
      we_read: thread[`${side}_read`],
      they_read: thread[`${otherSide(thread.kind, side)}_read`],
    },
  };
});
