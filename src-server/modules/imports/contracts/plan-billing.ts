// A row's payment method, recipient and account belong to the contract's own payer, which a trigger makes with it.
import { PaymentType } from '@shared/enums/billing';
import { groupBy, indexBy, present } from '@shared/kit/collections';
import { needsPaper } from '@shared/rules/payment-traits';
import { PayerKind } from '@shared/enums/payers';
import { TO_CONTRACTOR, type BillingChoices } from '@server/modules/stays/contracts/set-billing';
import type { Context } from '@server/core/context';
import type { ContractId, PayerId } from '@server/db/known';
import { differences } from '@server/core/records';
import { facilityPayerId } from '@server/core/payer-sql';
import { isAnyOf, updateMany } from '@server/db/bulk';
import type { Report } from '../report';
import type { Draft } from './draft';
import { mandateOf, noteNewMethod } from './mandates';
import type { Reference } from '../plan';
import { writeInSteps } from '../steps';
import type { Main } from './main-payer';
import type { Paying } from '../session';
import { saveMandates, type GivenMandate } from '@server/modules/stays/stay/mandate-store';

export interface PlannedBilling {
  contract: Reference<ContractId>;
  /** What differs in the own payer. */
  own: Omit<BillingChoices, 'payer_id'>;
  /** Absent if the main payer stays. */
  main?: Paying;
  mandate: GivenMandate | null;
}

/** Null if what is stored stays. */
export function planBilling(
  report: Report,
  draft: Draft,
  contract: Reference<ContractId>,
  recipient: BillingChoices,
  { kind, change }: Main,
  newContractor: boolean,
): PlannedBilling | null {
  const { row, stored } = draft;
  // Beside another main payer, a row's method is that payer's, and not a choice of the contractor's.
  const paysBy = kind === PayerKind.contract ? row.payment_type : undefined;
  if (kind !== PayerKind.named && stored?.main.kind !== PayerKind.named)
    noteNewMethod(report, row, stored?.main.payment_type);
  const wanted = {
    ...recipient,
    payment_type: paysBy,
    // A slip is paper.
    paperless: needsPaper(paysBy) ? false : undefined,
  };
  const own = differences(stored?.payer ?? NEW_PAYER, wanted).after;
  const main = change?.payer;
  const account = paysBy === row.payment_type ? row : { ...row, payment_type: paysBy };
  const mandate = mandateOf(
    report,
    account,
    newContractor ? undefined : stored?.mandate,
    draft.accountWithdrawn,
  );
  if (mandate && kind === PayerKind.named)
    report.notice(
      row,
      'account_number',
      '契約者の口座として登録します。請求先の口座は、請求先のファイルで取り込んでください',
    );
  return Object.keys(own).length > 0 || main || mandate ? { contract, own, main, mandate } : null;
}

const NEW_PAYER = { payment_type: PaymentType.store, paperless: false, ...TO_CONTRACTOR };

export function saveBillings(ctx: Context, billings: readonly PlannedBilling[]): Promise<void> {
  return writeInSteps(ctx, '請求先を登録中', ['payers', 'mandates'], billings, async (step) => {
    const idOf = ({ contract }: PlannedBilling): ContractId => present(contract.id);
    const payers = indexBy(
      await ctx.db
        .selectFrom('payers')
        .select(['id', 'contract_id', 'version'])
        .where(isAnyOf('contract_id', step.map(idOf)))
        .execute(),
      ({ contract_id }) => contract_id,
    );
    const payerOf = (billing: PlannedBilling): { id: PayerId; version: number } =>
      present(payers.get(idOf(billing)));

    const changes = step
      .filter(({ own, mandate }) => mandate ?? Object.keys(own).length > 0)
      .map((billing) => ({
        id: payerOf(billing).id,
        version: payerOf(billing).version + 1,
        ...billing.own,
      }));
    for (const alike of groupBy(changes, (change) => Object.keys(change).join()).values())
      await updateMany(ctx.db, 'payers', alike);
    for (const [main, moved] of groupBy(step, (billing) => billing.main))
      if (main)
        await ctx.db
          .updateTable('contracts')
          .set({
            main_payer_id:
              main === 'facility' ? facilityPayerId : main === 'own' ? null : present(main.row.id),
          })
          .where(isAnyOf('contracts.id', moved.map(idOf)))
          .execute();
    await saveMandates(
      ctx,
      step.flatMap((billing) =>
        billing.mandate ? { ...billing.mandate, payer_id: payerOf(billing).id } : [],
      ),
    );
  });
}
