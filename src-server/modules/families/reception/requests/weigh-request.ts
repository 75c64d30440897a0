import { change } from '@shared/api/stays/changes';
import { RequestOrigin } from '@shared/enums/contracts';
import { isHeadOffice } from '@server/core/actor';
import type { Context } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import type { Row } from '@server/db/schema';
import { requireNoExtension } from '@server/modules/stays/changes/family-rules';
import { planChange, type Plan } from '@server/modules/stays/changes/plan-change';
import { causeOf } from '@server/core/each-ticked';

type Fit = { plan: Plan; misfit: null } | { plan: null; misfit: string };

/** A request is worked out afresh, since the contract may have changed, and its month closed, while it waited. */
export async function weighRequest(
  ctx: Context,
  contract: Row<'contracts'>,
  request: Row<'change_requests'>,
): Promise<Fit & { withheld: string | null }> {
  const fit = await fitOf(ctx, contract, request);
  if (isHeadOffice(ctx.actor)) return { ...fit, withheld: null };
  if (request.origin === RequestOrigin.facility)
    return { ...fit, withheld: '法人からの申請には、本社が回答します。' };
  if (change.parse(request.change).kind === 'cancel_contract')
    return { ...fit, withheld: '契約の取消には、本社が回答します。' };
  const late = fit.plan?.effect.late === true;
  return { ...fit, withheld: late ? '請求額確定日を過ぎた月の変更のため、本社が回答します。' : null };
}

async function fitOf(
  ctx: Context,
  contract: Row<'contracts'>,
  request: Row<'change_requests'>,
): Promise<Fit> {
  const misfit = (cause: string): Fit => ({
    plan: null,
    misfit: `いまの契約には合わないため、承認できません（${cause.replace(/。$/, '')}）。`,
  });
  try {
    const plan = await planChange(ctx, contract, change.parse(request.change));
    if (request.origin === RequestOrigin.family) requireNoExtension(plan);
    return plan.effect.summary.length > 0 ? { plan, misfit: null } : misfit('すでに同じ内容になっています');
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // A nurse may look at a colleague's request for a change that she could not make herself.
    if (error.status === 403) return { plan: null, misfit: '請求額への影響は、本社で確認します。' };
    return misfit(error.status === 404 ? '対象の記録が取り消されています' : causeOf(error));
  }
}
