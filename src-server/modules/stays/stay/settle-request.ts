import { RequestStatus } from '@shared/enums/contracts';
import type { Context } from '@server/core/context';
import { conflict } from '@server/core/refusal';
import type { Row } from '@server/db/schema';
import { announceStays } from '@server/modules/office/company/announce-stays';
import { tellFamily } from './tell-family';

const NEWS: Partial<Record<RequestStatus, string>> = {
  [RequestStatus.accepted]: 'ご依頼の変更を承りました。内容はマイページでご覧いただけます。',
  [RequestStatus.declined]: 'ご依頼の変更は、お受けできませんでした。理由はマイページをご覧ください。',
};

export const ALREADY_SETTLED = 'この申請は、すでに回答済みか取り下げられています。';

/** Every request stops waiting through here, which tells a family that asked. The caller holds the contract. */
export async function settleRequest(
  ctx: Context,
  contract: Row<'contracts'>,
  requestId: number,
  status: Exclude<RequestStatus, 'pending'>,
  answer: string | null,
): Promise<void> {
  const { summary } = await ctx.db
    .updateTable('change_requests')
    .set({ status, answer, answered_by: ctx.actor.name, answered_at: ctx.now })
    .where('id', '=', requestId)
    .where('status', '=', RequestStatus.pending)
    .returning('summary')
    .executeTakeFirstOrThrow(() => conflict(ALREADY_SETTLED));
  ctx.audit({
    subject: { table: 'change_requests', id: requestId },
    personId: contract.user_id,
    before: { status: RequestStatus.pending },
    after: { summary, status },
    reason: answer,
  });
  await announceStays(ctx, 'id', contract.id);
  const news = NEWS[status];
  if (news) await tellFamily(ctx, { contractId: contract.id, requestId }, news);
}
