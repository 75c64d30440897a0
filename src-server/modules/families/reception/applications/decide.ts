import * as api from '@shared/api/families/applications';
import { AWAITING_ACCEPTANCE, ProcessStatus } from '@shared/enums/contracts';
import { Decision } from '@shared/enums/reception';
import type { Context } from '@server/core/context';
import { differences, findToChange } from '@server/core/records';
import { conflict, invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { Row } from '@server/db/schema';
import { doubtsAboutAccepting, requireNoDoubt } from '@server/modules/stays/changes/acceptance-doubts';
import { LATE_REASON_NEEDED } from '@server/modules/stays/changes/make-change';
import { carryOut, planChange } from '@server/modules/stays/changes/plan-change';
import { setProcessStatus } from '@server/modules/stays/stay/process-status';
import { loadStay } from '@server/modules/stays/stay/stay-store';
import { CHANGED_SINCE, eachOf } from '@server/core/each-ticked';

const STATUS_AFTER: Record<Decision, ProcessStatus> = {
  take: ProcessStatus.inProgress,
  release: ProcessStatus.received,
  accept: ProcessStatus.accepted,
  return: ProcessStatus.returned,
  cancel: ProcessStatus.cancelled,
};

export function requireWaiting({ process_status }: Row<'contracts'>): void {
  if (!AWAITING_ACCEPTANCE.includes(process_status))
    throw conflict(`この申込みは、すでに「${ProcessStatus.labelOf(process_status)}」になっています。`);
}

function requireMessage(decision: Decision, message: string | null): void {
  if (message === null && (decision === Decision.return || decision === Decision.cancel))
    throw invalid('message', '入力してください');
}

async function decide(
  ctx: Context,
  contract: Row<'contracts'>,
  decision: Decision,
  message: string | null,
): Promise<void> {
  requireWaiting(contract);
  if (decision === Decision.accept) {
    const plan = await planChange(ctx, contract, { kind: 'accept' });
    if (plan.effect.late && message === null) throw invalid('message', LATE_REASON_NEEDED);
    if (message === null) await requireNoDoubt(ctx, contract, plan.before, 'message');
    return carryOut(ctx, plan, message);
  }
  const process_status = STATUS_AFTER[decision];
  await setProcessStatus(ctx, contract.id, process_status, message);
  ctx.audit({
    subject: { table: 'contracts', id: contract.id },
    personId: contract.user_id,
    ...differences(contract, {
      process_status,
      handler_id: decision === Decision.take ? ctx.actor.accountId : null,
    }),
    reason: message,
  });
}

export const decideApplication = implement(
  api.decideApplication,
  async (ctx, { id, version, decision, message }) => {
    const contract = await findToChange(ctx, 'contracts', id, version);
    requireMessage(decision, message);
    await decide(ctx, contract, decision, message);
    return { data: { id } };
  },
);

/** A colleague's application is passed over here. Opened singly, it says who has it and can be taken over. */
export const decideApplications = implement(
  api.decideApplications,
  async (ctx, { items, decision, message }) => {
    requireMessage(decision, message);
    const outcome = await eachOf(items, async ({ id, version }) => {
      const contract = await findToChange(ctx, 'contracts', id, null);
      requireWaiting(contract);
      if (contract.handler_id !== null && contract.handler_id !== ctx.actor.accountId)
        throw conflict('ほかの担当者が処理中です。');
      if (decision === Decision.accept && contract.process_status === ProcessStatus.returned)
        throw conflict('差戻し中で、まだ訂正されていません。受け付けるには1件ずつ開いてください。');
      if (contract.version !== version) throw conflict(CHANGED_SINCE);
      const [doubt] =
        decision === Decision.accept
          ? await doubtsAboutAccepting(ctx, contract, await loadStay(ctx.db, contract))
          : [];
      if (doubt !== undefined) throw conflict(`${doubt}。1件ずつ開いて確かめてください。`);
      await decide(ctx, contract, decision, message);
    });
    return { data: outcome };
  },
);
