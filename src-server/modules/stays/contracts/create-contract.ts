import * as api from '@shared/api/stays/contracts';
import type { Checked } from '@shared/api/kit/endpoint';
import { pick, present } from '@shared/kit/collections';
import { MenuKind, type PaymentType } from '@shared/enums/billing';
import { ApplicationSource, ProcessStatus } from '@shared/enums/contracts';
import type { Relationship } from '@shared/enums/people';
import { PAYMENT_TYPES_BY_BILL_TYPE } from '@shared/enums/published';
import { isHeadOffice, isPartner, type Actor } from '@server/core/actor';
import type { Context } from '@server/core/context';
import { findActive } from '@server/core/master';
import { findPicked } from '@server/core/records';
import { invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { ContractId, PersonId } from '@server/db/known';
import type { Row } from '@server/db/schema';
import { loadTariff, type Tariff } from '@server/modules/masters/tariffs/tariff';
import { loadBillingTerms } from '@server/modules/office/company/billing-terms';
import { takeCodes } from '@server/modules/office/company/counters';
import { contractorFor } from './change-contractor';
import { emptyStay, type Stay } from '../stay/stay';
import { saveStay } from '../stay/stay-store';
import { billingColumns } from './update-billing';
import { addPerson } from '@server/modules/people/persons/person';
import { arrangementOfNew, loadArrangements, type Share } from '@server/modules/masters/tariffs/arrangement';
import { requireNoNewlyRetired, requireNoOverlap, requireOneOfEachGroup } from '../changes/apply-change';
import { newDetail } from '../changes/detail-changes';
import { LATE_REASON_NEEDED } from '../changes/make-change';
import { requireWardOf } from '../changes/plan-change';
import { priceChange } from '../changes/price-change';
import { requireSpecs } from '../changes/specs';
import { replaceOwnMandate, setBilling } from './set-billing';
import type { GivenMandate } from '../stay/mandate-store';

/** With no relationship there is no contractor yet. */
export type Application = Omit<Checked<typeof api.createContract>, 'relationship' | 'mandate'> & {
  mandate: GivenMandate | null;
  relationship: Relationship | null;
};

export const createContract = implement(api.createContract, async (ctx, input) => ({
  data: await addContract(ctx, input),
}));

/** Head office's own contract is accepted at once, if someone has signed it. Any other waits for reception. */
export async function addContract(
  ctx: Context,
  input: Application,
  /** Their payers are as `arrangementOfNew` has them. */
  shares: readonly Share[] = [],
): Promise<Pick<Row<'contracts'>, 'id' | 'contract_no' | 'process_status'>> {
  const { relationship } = input;
  const customer = await findActive(ctx, 'customers', input.customer_id, 'customer_id');
  await requireWardOf(ctx, customer.id, input.ward_id, 'ward_id');
  const byHeadOffice = isHeadOffice(ctx.actor);
  if (isPartner(ctx.actor)) checkFacilityApplication(ctx, customer, input);

  const tariff = await loadTariff(ctx, customer.id);
  const process_status =
    byHeadOffice && relationship !== null ? ProcessStatus.accepted : ProcessStatus.received;
  const nothing = emptyStay(process_status);
  const stay = {
    ...nothing,
    ...entriesOf(input, tariff),
    end_confirmed: byHeadOffice && input.end_on !== null,
  };
  await requireSpecs(ctx, [], stay.details, ({ menu_id }) =>
    menu_id === input.plan_id ? 'plan_spec_id' : 'options',
  );
  requireNoOverlap(stay, tariff, 'options');
  requireOneOfEachGroup(stay, tariff, 'options');
  requireNoNewlyRetired(nothing, stay, tariff, 'plan_id');
  const { late } = priceChange(
    nothing,
    stay,
    { tariff, terms: await loadBillingTerms(ctx), today: ctx.today },
    'start_on',
  );
  if (late && input.reason === null) throw invalid('reason', LATE_REASON_NEEDED);

  const billing = billingColumns(input);
  const user_id = await userFor(ctx, input);
  const values = {
    note: input.note,
    patient_no: input.patient_no ?? undefined,
    customer_id: customer.id,
    user_id,
    contractor_user_id:
      relationship === null ? null : await contractorFor(ctx, user_id, { ...input, relationship }),
    relationship,
    contract_no: present((await takeCodes(ctx, 'contracts', 1))[0]),
    process_status,
  };
  const contract = await ctx.db
    .insertInto('contracts')
    .values({
      ...values,
      company_id: ctx.companyId,
      source: sourceOf(ctx.actor),
      applied_at: ctx.now,
      applied_by: ctx.actor.name,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  const { id } = contract;
  const paying = await setBilling(ctx, contract, {
    ...billing,
    ...pick(input, ['payer_id', 'own_payment_type']),
  });
  const entries = await saveStay(ctx, id, nothing, {
    ...stay,
    shares: await withStoredPayers(ctx, id, shares),
  });
  const mandate = await replaceOwnMandate(ctx, contract, input.mandate);

  ctx.audit({
    subject: { table: 'contracts', id },
    personId: user_id,
    after: { ...values, ...billing, ...paying.after, ...entries.after, ...mandate.after },
    reason: input.reason,
  });
  return { id, contract_no: values.contract_no, process_status };
}

async function withStoredPayers({ db }: Context, id: ContractId, shares: readonly Share[]): Promise<Share[]> {
  if (shares.length === 0) return [];
  const [unsaved, { payers }] = [arrangementOfNew().payers, (await loadArrangements(db, [id]))(id)];
  const stored = new Map([
    [unsaved.own, payers.own],
    [unsaved.facility, payers.facility],
  ]);
  return shares.map((share) => ({ ...share, payer_id: stored.get(share.payer_id) ?? share.payer_id }));
}

function sourceOf(actor: Actor): ApplicationSource {
  if (isHeadOffice(actor)) return ApplicationSource.office;
  return isPartner(actor) ? ApplicationSource.facility : ApplicationSource.qr;
}

/** `assigned` is the payment type that the application already has, which head office may have set. */
export function checkFacilityApplication(
  { actor }: Context,
  { bill_type }: Row<'customers'>,
  input: Pick<Application, 'ward_id' | 'payment_type'> & { mandate?: Application['mandate'] },
  assigned?: PaymentType,
): void {
  if (actor.wardIds.length > 0 && !actor.wardIds.some((id) => id === input.ward_id))
    throw invalid('ward_id', '担当の病棟を選択してください');
  if (
    input.payment_type !== assigned &&
    !PAYMENT_TYPES_BY_BILL_TYPE[bill_type].options.some(({ value }) => value === input.payment_type)
  ) {
    throw invalid('payment_type', 'この支払方法は本社が設定します');
  }
  if (input.mandate) throw invalid('mandate', '口座の情報は本社が登録します');
}

export function entriesOf(
  input: api.MenuFields & Pick<Application, 'ward_id' | 'room'>,
  tariff: Tariff,
): Pick<Stay, 'details' | 'placements'> {
  const { start_on, end_on, plan_id, options, ward_id, room } = input;
  const plan =
    plan_id === null
      ? null
      : newDetail(
          tariff,
          { menu_id: plan_id, spec_id: input.plan_spec_id, quantity: 1, start_on, end_on },
          { menu: 'plan_id', end: 'end_on' },
        );
  if (plan ? plan.menu_kind !== MenuKind.base : options.length === 0)
    throw invalid('plan_id', 'プランを選択してください');
  const extras = options.map((option) =>
    newDetail(tariff, { ...option, start_on, end_on }, { menu: 'options', end: 'end_on' }),
  );
  return {
    details: plan ? [plan, ...extras] : extras,
    placements: ward_id === null && room === null ? [] : [{ id: null, start_on, ward_id, room }],
  };
}

async function userFor(ctx: Context, { user_id, user }: Application): Promise<PersonId> {
  if (user_id !== null) return (await findPicked(ctx, 'people', user_id, 'user_id')).id;
  if (!user) throw invalid('user_id', '利用者を選択するか、入力してください');
  return addPerson(ctx, user, 'user.');
}
