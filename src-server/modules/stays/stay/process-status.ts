import { ProcessStatus } from '@shared/enums/contracts';
import type { Context } from '@server/core/context';
import { saveChanges } from '@server/core/records';
import type { ContractId } from '@server/db/known';
import { announceStays } from '@server/modules/office/company/announce-stays';
import { tellFamily } from './tell-family';

const NEWS: Partial<Record<ProcessStatus, string>> = {
  [ProcessStatus.accepted]: 'お申込みの受付が完了しました。料金はマイページでご覧いただけます。',
  [ProcessStatus.returned]: 'お申込みについて、確認のお願いがあります。マイページをご覧ください。',
};

/**
 * Every change of a contract's 受付 status comes through here, which tells a family that applied by phone.
 * The caller holds the row and writes the action log. `message` is what a returned application is told.
 */
export async function setProcessStatus(
  ctx: Context,
  contractId: ContractId,
  status: ProcessStatus,
  message: string | null = null,
): Promise<void> {
  await saveChanges(ctx, 'contracts', contractId, {
    process_status: status,
    handler_id: status === ProcessStatus.inProgress ? ctx.actor.accountId : null,
    // It outlives the resubmission, so that the next clerk can check that it was heeded.
    return_message: status === ProcessStatus.returned ? message : undefined,
  });
  await announceStays(ctx, 'id', contractId);
  const news = NEWS[status];
  if (news) await tellFamily(ctx, { contractId }, news);
}
