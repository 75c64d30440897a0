import { sql } from 'kysely';
import * as api from '@shared/api/office/company';
import { PaymentType } from '@shared/enums/billing';
import { TRAITS } from '@shared/rules/payment-traits';
import type { PublicContext } from '@server/core/context';
import { implement } from '@server/core/use-case';
import { profileInUse } from './billing-terms';
import { takesCards } from './served-site';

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
  const has = {
    'store agent': store,
    collector: debit,
    stripe: card,
    // A transfer is what an invoice falls back on, so it stands in when there is nothing else.
    'bank account': bank_account !== null || !(store || debit || card),
  };
  return PaymentType.options
    .map(({ value }) => value)
    .filter((type) => TRAITS[type].needs === null || has[TRAITS[type].needs]);
}

export async function familyPaymentTypes(ctx: Reader, companyId: number): Promise<PaymentType[]> {
  return (await workingPaymentTypes(ctx, companyId)).filter((type) => TRAITS[type].forFamilies);
}

export const getPaymentTypes = implement(api.getPaymentTypes, async (ctx) => ({
  data: await workingPaymentTypes(ctx, ctx.companyId),
}));
