// A family's own application, after it is sent.
import * as api from '@shared/api/families/own-applications';
import { present } from '@shared/kit/collections';
import { AWAITING_ACCEPTANCE, ProcessStatus } from '@shared/enums/contracts';
import type { Context } from '@server/core/context';
import { differences, find, findToChange } from '@server/core/records';
import { conflict, notFound } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { Row } from '@server/db/schema';
import { consentOf } from '@server/modules/stays/stay/consents';
import { setProcessStatus } from '@server/modules/stays/stay/process-status';
import { accountOf, asApplicant } from './applicant';
import { customerOf } from './obstacles';
import { describeFacility } from './offer';
import { requireNoOtherStay } from './other-stay';
import { applicationQuote, recordConsent, requireAsShown } from './quote';
import { choicesIn } from './read-entry';
import { hasMandate, requireAllowed, rewriteApplication, startIsFixed } from './rewrite-application';
import { requireFittingRelationship } from './start-entry';

/** An invited relative sees the contract, but it is not their application. */
function signed({ actor }: Context, contract: Row<'contracts'>): Row<'contracts'> {
  if (contract.contractor_user_id !== actor.personId) throw notFound();
  return contract;
}

async function requireChangeable({ db }: Context, contract: Row<'contracts'>): Promise<void> {
  if (!AWAITING_ACCEPTANCE.includes(contract.process_status))
    throw conflict(
      `このお申込みは、すでに「${ProcessStatus.labelOf(contract.process_status)}」になっています。`,
    );
  if (!(await consentOf(db, contract)))
    throw conflict('申込書でいただいたお申込みの変更・取下げは、お電話で承ります。');
}

export const getOwnApplication = implement(api.getOwnApplication, async (ctx, { id }) => {
  const contract = signed(ctx, await find(ctx, 'contracts', id));
  const appliedHere = (await consentOf(ctx.db, contract)) !== null;
  const returned = appliedHere && contract.process_status === ProcessStatus.returned;
  return {
    data: {
      ...contract,
      ...(await choicesIn(ctx, contract)),
      return_message: returned ? contract.return_message : null,
      applied_here: appliedHere,
      start_is_fixed: startIsFixed(contract),
      has_mandate: await hasMandate(ctx, contract),
      user: await find(ctx, 'people', contract.user_id),
      contractor: await find(ctx, 'people', present(contract.contractor_user_id)),
      customer: await describeFacility(ctx, await customerOf(ctx, contract.customer_id)),
    },
  };
});

export const resubmitApplication = implement(api.resubmitApplication, async (outer, input) => {
  const contract = signed(outer, await findToChange(outer, 'contracts', input.id, null));
  const customer = await customerOf(outer, contract.customer_id);
  const quote = await applicationQuote(outer, customer, input);
  await requireChangeable(outer, contract);
  if (contract.process_status !== ProcessStatus.returned)
    throw conflict('このお申込みは、ただいま確認中です。');
  if (contract.version !== input.version)
    throw conflict('担当者がお申込みの内容を更新しました。お確かめのうえ、もう一度お送りください。');

  const { relationship } = input;
  const account = await accountOf(outer, outer.actor.accountId);
  const ctx = asApplicant(outer, outer.companyId, account);
  requireFittingRelationship(relationship, contract.user_id === account.person_id);
  await requireAllowed(ctx, customer, input, contract);
  await requireNoOtherStay(ctx, contract, input.start_on);
  requireAsShown(quote, input);
  await rewriteApplication(ctx, contract, input, relationship);
  await recordConsent(ctx, { ...contract, relationship }, account, quote);
  return { data: contract };
});

export const withdrawApplication = implement(api.withdrawApplication, async (ctx, { id }) => {
  const contract = signed(ctx, await findToChange(ctx, 'contracts', id, null));
  await requireChangeable(ctx, contract);
  const process_status = ProcessStatus.cancelled;
  await setProcessStatus(ctx, contract.id, process_status);
  ctx.audit({
    subject: { table: 'contracts', id },
    personId: contract.user_id,
    ...differences(contract, { process_status }),
  });
  return { message: 'お申込みを取り下げました。' };
});
