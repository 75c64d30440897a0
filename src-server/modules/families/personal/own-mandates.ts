import * as api from '@shared/api/families/own-mandates';
import { ProcessStatus } from '@shared/enums/contracts';
import { isWithFamily } from '@shared/enums/debits';
import { groupBy, present } from '@shared/kit/collections';
import type { Context } from '@server/core/context';
import { mainPayerId, ownPayerId } from '@server/core/payer-sql';
import { find, findToChange } from '@server/core/records';
import { conflict, forbidden } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { isAnyOf } from '@server/db/bulk';
import type { Row } from '@server/db/schema';
import { mandateFormsPdf } from '@server/modules/collection/debits/mandate-forms';
import { paysByDebit } from '@server/modules/collection/debits/mandate-queries';
import { advanceMandate } from '@server/modules/collection/debits/mandate-steps';
import { mandateOfPayer } from '@server/modules/stays/stay/contract-payers';
import { UNSENT } from '@server/modules/stays/stay/mandate-store';
import { hasSigned } from './contract-head';
import { CONTRACTOR_ONLY } from './own-billing';
import { accountShown } from './payer-choices';
import { ownNamedPayers } from './who-pays';

const STANDING = ProcessStatus.options
  .map(({ value }) => value)
  .filter((status) => status !== ProcessStatus.cancelled);

export const getOwnMandates = implement(api.getOwnMandates, async (ctx) => {
  const contracts = await ctx
    .from('contracts')
    .select(['id', ownPayerId.as('own'), mainPayerId.as('main')])
    .where('contractor_user_id', '=', ctx.actor.personId)
    .execute();
  const payerIds = [...contracts.map(({ own }) => own), ...(await ownNamedPayers(ctx)).map(({ id }) => id)];
  const mandates = await ctx.db
    .selectFrom('mandates')
    .selectAll()
    .where(isAnyOf('payer_id', payerIds))
    .where('step', 'is not', null)
    .where(paysByDebit('mandates.payer_id', ctx.today, STANDING))
    .orderBy('payer_id')
    .execute();

  const data = [];
  for (const copies of groupBy(mandates, (each) => each.customer_no + each.account_number).values()) {
    const [mandate] = copies;
    data.push({
      ...mandate,
      step: present(mandate.step),
      account: present(await accountShown(mandate)),
      contract_ids: contracts
        .filter(({ own, main }) => copies.some(({ payer_id }) => payer_id === own || payer_id === main))
        .map(({ id }) => id),
    });
  }
  return { data };
});

/** A payer of the caller's own, whose form has yet to come back. */
async function awaitedForm(ctx: Context, id: number): Promise<[Row<'payers'>, Row<'mandates'>]> {
  const { contract_id } = await find(ctx, 'payers', id);
  if (contract_id !== null && !hasSigned(ctx, await find(ctx, 'contracts', contract_id)))
    throw forbidden(CONTRACTOR_ONLY);
  const payer = await findToChange(ctx, 'payers', id, null);
  const mandate = await mandateOfPayer(ctx.db, payer.id);
  if (!mandate || !isWithFamily(mandate.step)) throw conflict('ご返送いただく依頼書は、いまはありません。');
  return [payer, mandate];
}

export const printOwnMandateForm = implement(api.printOwnMandateForm, async (ctx, { id }) => {
  const [payer, { sent_on }] = await awaitedForm(ctx, id);
  await advanceMandate(
    ctx,
    payer,
    sent_on === null ? { sent_on: ctx.today, self_printed: true } : { sent_on },
  );
  return mandateFormsPdf(ctx, [payer], 'family');
});

export const askForMandateForm = implement(api.askForMandateForm, async (ctx, { id }) => {
  const [payer, { sent_on, entered_on }] = await awaitedForm(ctx, id);
  await advanceMandate(ctx, payer, { ...UNSENT, entered_on: sent_on === null ? entered_on : ctx.today });
  return { message: '依頼書を郵送します。' };
});
