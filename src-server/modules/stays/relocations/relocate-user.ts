import * as api from '@shared/api/stays/relocations';
import { find, findToChange } from '@server/core/records';
import { invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { addContract } from '../contracts/create-contract';
import { LATE_REASON_NEEDED } from '../changes/make-change';
import { carryOut } from '../changes/plan-change';
import { planTransfer } from './plan-relocation';

export const previewTransfer = implement(api.previewTransfer, async (ctx, input) => ({
  data: (await planTransfer(ctx, await find(ctx, 'contracts', input.id), input, null)).preview,
}));

export const transferUser = implement(api.transferUser, async (ctx, { version, reason, ...input }) => {
  const contract = await findToChange(ctx, 'contracts', input.id, version);
  const { ending, application, preview } = await planTransfer(ctx, contract, input, reason);
  if (reason === null && (preview.leaving.late || preview.arriving.late))
    throw invalid('reason', LATE_REASON_NEEDED);

  await carryOut(ctx, ending, reason);
  const next = await addContract(ctx, application);
  await ctx.db
    .insertInto('transfers')
    .values({
      company_id: ctx.companyId,
      from_contract_id: contract.id,
      to_contract_id: next.id,
      reason,
      transferred_by: ctx.actor.name,
      transferred_at: ctx.now,
    })
    .execute();
  return { data: next };
});
