import * as api from '@shared/api/messages/inquiries';
import { AffairType, InfoSharing, InquiryStatus } from '@shared/enums/office';
import { Role } from '@shared/enums/roles';
import type { AuditNote, Context } from '@server/core/context';
import { differences, findPicked, findToChange, pickedId, saveChanges } from '@server/core/records';
import { invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { Row } from '@server/db/schema';

type Values = api.InquiryFields &
  Pick<Row<'inquiries'>, 'caller_name' | 'caller_id' | 'contract_id' | 'customer_id'>;

/** When a caller on file is replaced, the name and number that were theirs go with them. */
function withoutFormerCaller(
  fields: api.InquiryFields,
  stored: Row<'inquiries'> | null,
  caller: Row<'people'> | null,
): api.InquiryFields {
  if (!stored?.caller_id || stored.caller_id === fields.caller_id) return fields;
  const { caller_name, caller_phone } = fields;
  const shared = caller_phone === caller?.mobile || caller_phone === caller?.phone;
  return {
    ...fields,
    caller_name: caller && caller_name === stored.caller_name ? null : caller_name,
    caller_phone: caller_phone === stored.caller_phone && !shared ? null : caller_phone,
  };
}

async function checked(
  ctx: Context,
  given: api.InquiryFields,
  stored: Row<'inquiries'> | null,
): Promise<Values> {
  const { caller_id, contract_id, customer_id, owner_id } = given;
  const caller = caller_id === null ? null : await findPicked(ctx, 'people', caller_id, 'caller_id');
  const fields = withoutFormerCaller(given, stored, caller);
  const contract =
    contract_id === null ? null : await findPicked(ctx, 'contracts', contract_id, 'contract_id');
  const facility = await pickedId(ctx, 'customers', customer_id, 'customer_id');
  const owner = owner_id === null ? null : await findPicked(ctx, 'accounts', owner_id, 'owner_id');

  const caller_name = fields.caller_name ?? caller?.name;
  if (caller_name === undefined)
    throw invalid('caller_name', 'お名前を入力するか、登録済みの方を選んでください');
  // One who has left may stay on the records that they had.
  if (owner && owner.id !== stored?.owner_id && (owner.role !== Role.Syscon || owner.disabled_at !== null))
    throw invalid('owner_id', '問い合わせを開けるシステム管理者を選んでください');
  if (fields.status === InquiryStatus.done && fields.answer === null)
    throw invalid('answer', '完了にするには、回答・対応を入力してください');

  const facilityId = contract?.customer_id ?? facility;
  if (fields.info_sharing === InfoSharing.shared) {
    if (facilityId === null) throw invalid('info_sharing', '共有するには、契約か法人を選んでください');
    if ((contract ?? caller) && fields.affair_type === AffairType.payment)
      throw invalid('info_sharing', 'ご家族の支払いについての記録は、法人と共有できません');
  }
  const caller_phone = fields.caller_phone ?? caller?.mobile ?? caller?.phone ?? null;
  return {
    ...fields,
    caller_name,
    caller_phone,
    customer_id: facilityId,
    contract_id: contract?.id ?? null,
    caller_id: caller?.id ?? null,
  };
}

/** Puts an entry in the log of the user whom it is about, or else of the caller. */
export async function subjectOf(
  ctx: Context,
  { id, contract_id, caller_id }: Pick<Row<'inquiries'>, 'id' | 'contract_id' | 'caller_id'>,
): Promise<AuditNote> {
  const contract = await ctx
    .from('contracts')
    .select('user_id')
    .where('id', '=', contract_id)
    .executeTakeFirst();
  return { subject: { table: 'inquiries', id }, personId: contract?.user_id ?? caller_id ?? undefined };
}

export const createInquiry = implement(api.createInquiry, async (ctx, fields) => {
  const values = await checked(ctx, fields, null);
  const { id } = await ctx.db
    .insertInto('inquiries')
    .values({ ...values, company_id: ctx.companyId, received_at: ctx.now, received_by: ctx.actor.name })
    .returning('id')
    .executeTakeFirstOrThrow();
  ctx.audit({ ...(await subjectOf(ctx, { id, ...values })), after: values });
  return { data: { id } };
});

export const updateInquiry = implement(api.updateInquiry, async (ctx, { id, version, ...fields }) => {
  const inquiry = await findToChange(ctx, 'inquiries', id, version);
  const values = await checked(ctx, fields, inquiry);
  await saveChanges(ctx, 'inquiries', id, values);
  ctx.audit({ ...(await subjectOf(ctx, { id, ...values })), ...differences(inquiry, values) });
  return { data: { id } };
});
