// The one way that a contract's main payer, and its own payer's choices, are written.
import { BillRecipient, MandateStatus } from '@shared/enums/contracts';
import { PayerKind } from '@shared/enums/payers';
import { PaymentType } from '@shared/enums/billing';
import type { AuditNote, Context } from '@server/core/context';
import type { PayerId } from '@server/db/known';
import { RETIRED } from '@server/core/master';
import type { Row } from '@server/db/schema';
import { differences, findPicked, saveChanges } from '@server/core/records';
import { facilityPayerId, payerLabel } from '@server/core/payer-sql';
import { invalid } from '@server/core/refusal';
import { loadBillingTerms } from '@server/modules/office/company/billing-terms';
import { faultOfMainPayer } from '@server/modules/masters/tariffs/arrangement-rules';
import type { Stay } from '../stay/stay';
import { loadStay } from '../stay/stay-store';
import { mandateOfPayer, payersOfContract } from '../stay/contract-payers';
import { requireDiapersOnFacility } from '../stay/diapers';
import { amendMandate, isAmendment, saveMandates, type GivenMandate } from '../stay/mandate-store';
import { outdateForms } from '@server/modules/people/persons/outdate-forms';

type Log = Required<Pick<AuditNote, 'before' | 'after'>>;

export const TO_CONTRACTOR = {
  bill_recipient: BillRecipient.contractor,
  recipient_name: null,
  recipient_postal_code: null,
  recipient_address: null,
};

export type BillingChoices = Partial<
  Pick<
    Row<'payers'>,
    | 'payment_type'
    | 'bill_recipient'
    | 'recipient_name'
    | 'recipient_postal_code'
    | 'recipient_address'
    | 'paperless'
  >
> & {
  /** A named main payer, or null for none. Left out, one that the contract has stays. */
  payer_id?: number | null;
  /** The own payer's method, where another is the main payer. */
  own_payment_type?: PaymentType;
};

/** 法人請求 makes the facility the main payer. Any other method is the contract's own payer's. The caller holds the contract. */
export async function setBilling(
  ctx: Context,
  contract: Row<'contracts'>,
  { payer_id, payment_type, own_payment_type, ...choices }: BillingChoices,
): Promise<Log> {
  const was = await payersOfContract(ctx.db, contract);
  const toFacility = payment_type === PaymentType.consolidated;
  if (toFacility && typeof payer_id === 'number')
    throw invalid('payer_id', '法人請求と、登録した請求先は、同時には選べません');
  const keepsMain =
    payer_id === undefined && (payment_type === undefined || was.main.kind === PayerKind.named);
  const mainId = toFacility
    ? await facilityPayerOf(ctx, contract)
    : typeof payer_id === 'number'
      ? await namedPayerFor(ctx, payer_id, was.main)
      : keepsMain
        ? contract.main_payer_id
        : null;

  // What a form shows for another main payer is that payer's method, and not a choice of the contractor's.
  const own = { ...choices, payment_type: mainId === null ? payment_type : own_payment_type };
  await saveChanges(ctx, 'payers', was.own.id, own);
  const changed = differences(was.own, own);
  const moved = await setMainPayer(
    ctx,
    contract,
    mainId,
    toFacility || payer_id === undefined ? 'payment_type' : 'payer_id',
  );
  return { before: { ...changed.before, ...moved.before }, after: { ...changed.after, ...moved.after } };
}

/** From the first open month. Null is the contract's own payer. The caller holds the contract. */
export async function setMainPayer(
  ctx: Context,
  contract: Row<'contracts'>,
  main_payer_id: PayerId | null,
  field: string,
): Promise<Log> {
  if (main_payer_id === contract.main_payer_id) return { before: {}, after: {} };
  const before = await loadStay(ctx.db, contract);
  const after = { ...before, payers: { ...before.payers, main: main_payer_id ?? before.payers.own } };
  const fault = faultOfMainPayer(after.payers.main, before.shares, await loadBillingTerms(ctx));
  if (fault) throw invalid(field, fault);
  await ctx.db.updateTable('contracts').set({ main_payer_id }).where('id', '=', contract.id).execute();
  await requireDiapersOnFacility(ctx, contract, before, after, field);
  const names = await ctx.db
    .selectFrom('payers')
    .select(['id', payerLabel.as('label')])
    .where('id', 'in', [before.payers.main, after.payers.main])
    .execute();
  const logged = ({ payers }: Stay): object => ({
    main_payer: names.find(({ id }) => id === payers.main)?.label,
  });
  return { before: logged(before), after: logged(after) };
}

async function facilityPayerOf({ db }: Context, { id }: Row<'contracts'>): Promise<PayerId> {
  return (
    await db
      .selectFrom('contracts')
      .select(facilityPayerId.as('id'))
      .where('id', '=', id)
      .executeTakeFirstOrThrow()
  ).id;
}

async function namedPayerFor(ctx: Context, asked: number, current: Row<'payers'>): Promise<PayerId> {
  const { id, kind, retired } = await findPicked(ctx, 'payers', asked, 'payer_id');
  if (kind !== PayerKind.named) throw invalid('payer_id', '登録した請求先を選択してください');
  if (retired && id !== current.id) throw invalid('payer_id', RETIRED);
  return id;
}

/** Returns the change for the action log, which keeps only the end of an account number. */
export async function replaceMandate(
  ctx: Context,
  payerId: PayerId,
  mandate: GivenMandate | null,
): Promise<Log> {
  const old = await mandateOfPayer(ctx.db, payerId);
  if (old && mandate && isAmendment(old, mandate)) {
    for (const id of await amendMandate(ctx, old, mandate)) if (id !== payerId) await outdateForms(ctx, id);
  } else if (mandate) {
    await saveMandates(ctx, [{ ...mandate, payer_id: payerId }]);
  } else {
    await ctx.db.deleteFrom('mandates').where('payer_id', '=', payerId).execute();
  }
  const logged = (account: typeof mandate | undefined): object => ({
    mandate: account
      ? `${account.bank_code}-${account.branch_code} ****${account.account_number.slice(-3)} ${account.holder} ${MandateStatus.labelOf(account.status)}`
      : null,
  });
  return differences(logged(old), logged(mandate));
}

/** The same, for the contract's own payer. */
export async function replaceOwnMandate(
  ctx: Context,
  contract: Row<'contracts'>,
  mandate: GivenMandate | null,
): Promise<Log> {
  return replaceMandate(ctx, (await payersOfContract(ctx.db, contract)).own.id, mandate);
}
