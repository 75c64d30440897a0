import type { Checked } from '@shared/api/kit/endpoint';
import type * as api from '@shared/api/stays/relocations';
import { present } from '@shared/kit/collections';
import { PaymentType } from '@shared/enums/billing';
import { EndReason, MandateStatus, ProcessStatus, RequestStatus } from '@shared/enums/contracts';
import { BillType } from '@shared/enums/office';
import { Relationship } from '@shared/enums/people';
import { earlier, monthOf, type IsoDate } from '@shared/japanese/calendar';
import { formatDate } from '@shared/japanese/format';
import { needsMandate } from '@shared/rules/payment-traits';
import { PayerKind } from '@shared/enums/payers';
import { termsIn } from '@shared/rules/facility-terms';
import type { Context } from '@server/core/context';
import { equalTo } from '@server/core/list';
import { findActive } from '@server/core/master';
import { find } from '@server/core/records';
import { conflict, invalid } from '@server/core/refusal';
import type { Row } from '@server/db/schema';
import { arrangementOfNew, type Share } from '@server/modules/masters/tariffs/arrangement';
import { isAnyOf } from '@server/db/bulk';
import { loadPricing } from '@server/modules/masters/tariffs/quote';
import { pastDeath } from '../stay/lifetime';
import type { Application } from '../contracts/create-contract';
import { planChange, requireWardOf, type Plan } from '../changes/plan-change';
import { priceArrival } from '../contracts/price-arrival';
import { withBilling, type BilledContract } from '../stay/contract-payers';
import { carryShares } from './carry-shares';
import { loadPayerNames, payersOn } from '../stay/payer-names';
import { copyOf } from '../stay/mandate-store';

type Relocation = Checked<typeof api.previewRelocation>;
type Contract = BilledContract;

interface RelocationPlan {
  ending: Plan;
  application: Application;
  shares: Share[];
  preview: api.RelocationPreview;
}

/** Works a relocation out without making it: the end of one contract, and the application for the next. */
export async function planRelocation(
  ctx: Context,
  stored: Row<'contracts'>,
  input: Relocation,
  reason: string | null,
): Promise<RelocationPlan> {
  const contract = await withBilling(ctx.db, stored);
  const { customer_id, ward_id, room, start_on, end_on, plan_id, plan_spec_id, options } = input;
  const {
    user_id,
    contractor_user_id,
    bill_recipient,
    recipient_name,
    recipient_postal_code,
    recipient_address,
  } = contract;
  const destination = await findActive(ctx, 'customers', customer_id, 'customer_id');
  const { own, main } = contract.payers;
  const method = input.payment_type ?? carriedPaymentType(contract, destination);
  const wasNamed = main.kind === PayerKind.named;
  const keepsNamed =
    wasNamed && !main.retired && input.payment_type === null && method !== PaymentType.consolidated;
  const payment_type = keepsNamed ? main.payment_type : method;

  await requireWardOf(ctx, destination.id, ward_id, 'ward_id');
  const undivided = await priceArrival(ctx, destination.id, input);
  await requireMayRelocate(ctx, contract, input);
  const left_on = lastDayOf(contract, input);
  const ending = await planChange(ctx, contract, {
    kind: 'end',
    end_on: left_on,
    end_reason: EndReason.transfer,
  });

  const unsaved = arrangementOfNew().payers;
  const payers = {
    ...unsaved,
    main: keepsNamed ? main.id : method === PaymentType.consolidated ? unsaved.facility : unsaved.own,
  };
  const [from, to] = [await loadPricing(ctx, contract.customer_id), await loadPricing(ctx, destination.id)];
  const name = await loadPayerNames(ctx, ending.after);
  const retired = await ctx
    .from('payers')
    .select('id')
    .where(isAnyOf('id', payersOn(ending.after)))
    .where('retired', '=', true)
    .execute();
  const { shares, notes: aboutShares } = carryShares(
    { ...from, stay: ending.after },
    { ...to, payers },
    start_on,
    {
      name,
      isRetired: (id) => retired.some((payer) => payer.id === id),
    },
  );
  const arriving =
    shares.length === 0
      ? undivided
      : await priceArrival(ctx, destination.id, input, {
          payers,
          shares,
          seenBy: (id) =>
            id === unsaved.facility ? destination.name : name(id === unsaved.own ? own.id : id),
        });

  const isMain = payers.main === unsaved.own;
  const debited = isMain
    ? needsMandate(method)
    : needsMandate(own.payment_type) && shares.some(({ payer_id }) => payer_id === unsaved.own);
  const mandate = debited ? await liveMandate(ctx, contract) : null;
  const application: Application = {
    ...{ customer_id, ward_id, room, start_on, end_on, plan_id, plan_spec_id, options, reason },
    ...{ user_id, user: null, contractor_user_id, contractor: null },
    // An imported contract may not say.
    relationship:
      contractor_user_id === user_id ? Relationship.self : (contract.relationship ?? Relationship.other),
    ...{ payer_id: keepsNamed ? main.id : null, own_payment_type: isMain ? undefined : own.payment_type },
    ...{
      payment_type: method,
      mandate,
      bill_recipient,
      recipient_name,
      recipient_postal_code,
      recipient_address,
    },
    note: contract.note,
  };

  const waiting = await ctx
    .from('change_requests')
    .select('id')
    .where((eb) => eb.and({ contract_id: contract.id, status: RequestStatus.pending }))
    .execute();
  const [leaving, entering] = [termsIn(from.tariff, monthOf(left_on)), termsIn(to.tariff, monthOf(start_on))];
  const notes = [
    waiting.length > 0 &&
      `転院元の契約に、承認待ちの申請が${waiting.length}件あります。転院先には引き継ぎません。`,
    left_on === start_on &&
      !leaving.last_day_free &&
      !entering.first_day_free &&
      `${formatDate(start_on)} は、両方の法人で請求します。`,
    monthOf(left_on) === monthOf(start_on) &&
      (leaving.prorates || entering.prorates
        ? '月額のメニューは、それぞれの法人の請求条件（日割りの有無）で請求します。'
        : '月額のメニューは日割りにせず、それぞれの法人で1か月分を請求します。'),
    '契約者と請求書の送付先を引き継ぎます。残高は転院元の契約に残ります。',
    wasNamed && `主な請求先（${name(main.id)}）${keepsNamed ? 'を引き継ぎます' : 'は引き継ぎません'}。`,
    ...aboutShares,
    payment_type !== contract.payment_type &&
      `支払方法は「${PaymentType.labelOf(contract.payment_type)}」から「${PaymentType.labelOf(payment_type)}」に変わります。`,
    debited &&
      (mandate
        ? `振替口座（${MandateStatus.labelOf(mandate.status)}）を引き継ぎます。顧客番号も同じで、依頼書の出し直しは不要です。`
        : '引き継げる振替口座がありません。転院先の契約に登録してください。'),
  ];
  return {
    ending,
    application,
    shares,
    preview: {
      leaving: ending.effect,
      arriving,
      payment_type,
      notes: notes.filter((note) => note !== false),
    },
  };
}

/** 法人請求 belongs to a facility, so it neither follows a user out nor spares one who arrives. */
function carriedPaymentType({ payers }: Contract, { bill_type }: Row<'customers'>): PaymentType {
  if (bill_type !== BillType.user) return PaymentType.consolidated;
  return payers.main.kind === PayerKind.facility ? PaymentType.store : payers.own.payment_type;
}

async function liveMandate({ db }: Context, { payers }: Contract): Promise<Application['mandate']> {
  const mandate = await db
    .selectFrom('mandates')
    .selectAll()
    .where('payer_id', '=', payers.own.id)
    .where('status', '<>', MandateStatus.stopped)
    .executeTakeFirst();
  return mandate ? copyOf(mandate) : null;
}

function lastDayOf(contract: Contract, { left_on, start_on }: Relocation): IsoDate {
  const day = left_on ?? earlier(contract.end_on ?? start_on, start_on);
  const first = present(contract.start_on);
  if (day > start_on) throw invalid('left_on', '転院先の開始日より後にはできません');
  if (day < first)
    throw invalid(
      left_on === null ? 'start_on' : 'left_on',
      `転院元の開始日（${formatDate(first)}）以降にしてください`,
    );
  return day;
}

async function requireMayRelocate(
  ctx: Context,
  contract: Contract,
  { customer_id, start_on }: Relocation,
): Promise<void> {
  if (contract.process_status !== ProcessStatus.accepted)
    throw conflict('受付が完了していない契約は、転院・転所できません。');
  if (customer_id === contract.customer_id)
    throw invalid(
      'customer_id',
      '今と同じ法人です。法人の中での移動は、契約の「病棟・部屋の移動」で入力してください',
    );
  const { died_on } = await find(ctx, 'people', contract.user_id);
  if (died_on !== null) throw invalid('start_on', pastDeath(died_on));

  const others = ctx
    .from('contracts')
    .select('contract_no')
    .where('process_status', '<>', ProcessStatus.cancelled);
  const successor = await others
    .innerJoin('transfers', 'transfers.to_contract_id', 'contracts.id')
    .where('from_contract_id', '=', contract.id)
    .executeTakeFirst();
  if (successor) throw conflict(`この契約は、すでに契約 ${successor.contract_no} へ転院・転所しています。`);
  const there = await others
    .where(equalTo({ user_id: contract.user_id, customer_id }))
    .where((eb) => eb('end_on', 'is', null).or('end_on', '>=', start_on))
    .executeTakeFirst();
  if (there) throw invalid('customer_id', `この法人には、すでに契約 ${there.contract_no} があります`);
}
