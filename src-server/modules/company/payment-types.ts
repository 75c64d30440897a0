import { sql } from 'kysely';
import * as api from '@shared/api/company';
import { PaymentType } from '@shared/enums/billing';
import type { PublicContext } from '../../core/context';
import { implement } from '../../core/use-case';
import { profileInUse } from './billing-terms';
import { takesCards } from './takes-cards';

type Reader = Pick<PublicContext, 'app' | 'db'>;

/** The ways to pay that a company has set up. No other is offered, though a contract keeps the one that it has. */
async function workingPaymentTypes(ctx: Reader, companyId: number): Promise<PaymentType[]> {
  const { db } = ctx;
  const { store, debit } = await db
    .selectNoFrom([
      sql<boolean>`exists (select from store_settings where company_id = ${companyId})`.as('store'),
      sql<boolean>`exists (select from debit_settings where company_id = ${companyId})`.as('debit'),
    ])
    .executeTakeFirstOrThrow();
  const card = await takesCards(ctx, companyId);
  const { bank_account } = await profileInUse({ db, companyId });
  const works: Record<PaymentType, boolean> = {
    [PaymentType.store]: store,
    [PaymentType.debit]: debit,
    [PaymentType.card]: card,
    // It is what an invoice falls back on, so it stands in when there is nothing else.
    [PaymentType.transfer]: bank_account !== null || !(store || debit || card),
    [PaymentType.cash]: true,
    [PaymentType.consolidated]: true,
  };
  return PaymentType.options.map(({ value }) => value).filter((type) => works[type]);
}

/** Cash needs a counter, so only staff can choose it. */
export async function familyPaymentTypes(ctx: Reader, companyId: number): Promise<PaymentType[]> {
  return (await workingPaymentTypes(ctx, companyId)).filter((type) => type !== PaymentType.cash);
}

export const getPaymentTypes = implement(api.getPaymentTypes, async (ctx) => ({
  data: await workingPaymentTypes(ctx, ctx.companyId),
}));
