import * as api from '@shared/api/families/requests';
import { present } from '@shared/kit/collections';
import { RequestOrigin, RequestStatus } from '@shared/enums/contracts';
import { isPartner } from '@server/core/actor';
import type { Context } from '@server/core/context';
import { find, findToChange } from '@server/core/records';
import { conflict, forbidden, invalid, stale } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { Row } from '@server/db/schema';
import { LATE_REASON_NEEDED } from '@server/modules/stays/changes/make-change';
import { carryOut } from '@server/modules/stays/changes/plan-change';
import { ALREADY_SETTLED, settleRequest } from '@server/modules/stays/stay/settle-request';
import { requestRows } from './list-requests';
import { weighRequest } from './weigh-request';

export const getRequest = implement(
  api.getRequest,
  async (ctx, { id }) => {
    const request = await find(ctx, 'change_requests', id);
    const contract = await find(ctx, 'contracts', request.contract_id);
    const weighed =
      request.status === RequestStatus.pending ? await weighRequest(ctx, contract, request) : null;
    ctx.audit({ subject: { table: 'change_requests', id }, personId: contract.user_id });
    return {
      data: {
        ...present((await requestRows(ctx, [id]))[0]),
        version: contract.version,
        effect: weighed?.plan?.effect ?? null,
        misfit: weighed?.misfit ?? null,
        withheld: weighed?.withheld ?? null,
      },
    };
  },
  { transaction: 'snapshot' },
);

/** The request is read again once its contract is held, since a colleague may have answered in between. */
async function hold(ctx: Context, id: number): Promise<[Row<'contracts'>, Row<'change_requests'>]> {
  const { contract_id } = await find(ctx, 'change_requests', id);
  const contract = await findToChange(ctx, 'contracts', contract_id, null);
  const request = await find(ctx, 'change_requests', id);
  if (request.status !== RequestStatus.pending) throw conflict(ALREADY_SETTLED);
  return [contract, request];
}

export const acceptRequest = implement(api.acceptRequest, async (ctx, { id, version, reason }) => {
  const [contract, request] = await hold(ctx, id);
  const { plan, misfit, withheld } = await weighRequest(ctx, contract, request);
  if (withheld !== null) throw forbidden(withheld);
  if (!plan) throw conflict(misfit);
  if (version !== null && version !== contract.version) throw stale();
  if (plan.effect.late && reason === null) throw invalid('reason', LATE_REASON_NEEDED);

  await carryOut(ctx, plan, reason);
  await settleRequest(ctx, contract, id, RequestStatus.accepted, reason);
  return { data: { id } };
});

export const declineRequest = implement(api.declineRequest, async (ctx, { id, reason }) => {
  const [contract, request] = await hold(ctx, id);
  const { withheld } = await weighRequest(ctx, contract, request);
  if (withheld !== null) throw forbidden(withheld);
  await settleRequest(ctx, contract, id, RequestStatus.declined, reason);
  return { data: { id } };
});

export const withdrawRequest = implement(api.withdrawRequest, async (ctx, { id }) => {
  const [contract, { origin }] = await hold(ctx, id);
  if (isPartner(ctx.actor) && origin !== RequestOrigin.facility)
    throw forbidden('ご家族からの申請は取り下げられません。承認か却下で回答してください。');
  await settleRequest(ctx, contract, id, RequestStatus.withdrawn, null);
  return { data: { id } };
});
