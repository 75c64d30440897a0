import * as api from '@shared/api/families/accounts';
import { present, unique } from '@shared/kit/collections';
import { ProcessStatus } from '@shared/enums/contracts';
import { familyPath } from '@shared/screens/family-screens';
import { formatPhone } from '@shared/japanese/phone';
import type { Context } from '@server/core/context';
import { after, DAY_MS } from '@server/core/durations';
import { find } from '@server/core/records';
import { invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { ContractId, PersonId } from '@server/db/known';
import { atomically, ownAccount } from '@server/modules/office/access/own-account';
import { admitSms } from '@server/modules/office/access/sms-codes';
import { throttle } from '@server/modules/office/access/throttle';
import { contactOf } from '@server/modules/office/company/contact';
import { isDaytime } from '@server/modules/office/outbox/deliveries';
import { queueSms } from '@server/modules/office/outbox/queue-sms';

interface Signed {
  id: ContractId;
  user_id: PersonId;
  user_name: string;
  birthday: string | null;
  customer_name: string;
}

function signedContracts(ctx: Context): Promise<Signed[]> {
  return ctx
    .from('contracts')
    .innerJoin('people', 'people.id', 'contracts.user_id')
    .innerJoin('customers', 'customers.id', 'contracts.customer_id')
    .select([
      'contracts.id',
      'user_id',
      'people.name as user_name',
      'birthday',
      'customers.name as customer_name',
    ])
    .where('contractor_user_id', '=', ctx.actor.personId)
    .where('process_status', '<>', ProcessStatus.cancelled)
    .orderBy('contracts.id', 'desc')
    .execute();
}

export const listRelatives = implement(api.listRelatives, async (ctx) => {
  const contracts = await signedContracts(ctx);
  const rows = await ctx.from('relatives').selectAll().orderBy('id').execute();
  const relatives = rows
    .filter((row) => row.person_id !== row.invited_by && contracts.some(({ id }) => id === row.contract_id))
    .map((row) => ({
      ...row,
      mobile: formatPhone(row.mobile),
      status:
        row.person_id !== null
          ? ('joined' as const)
          : row.expires_at > ctx.now
            ? ('invited' as const)
            : ('lapsed' as const),
      expires_at: row.expires_at.toISOString(),
    }));
  return { data: { contracts, relatives } };
});

export const inviteRelative = implement(
  api.inviteRelative,
  async (ctx, { name, mobile, contract_ids }) => {
    const { companyId, actor } = ctx;
    const signed = await signedContracts(ctx);
    const chosen = unique(contract_ids).map((id) => {
      const contract = signed.find((each) => each.id === id);
      if (!contract) throw invalid('contract_ids', '招待できるのは、ご自身が契約者のご契約だけです');
      if (contract.birthday === null)
        throw invalid(
          'contract_ids',
          `ご本人確認に使うため、先に${contract.user_name}様の生年月日をご登録ください`,
        );
      return contract;
    });
    if (mobile === (await ownAccount(ctx)).login)
      throw invalid('mobile', 'ご自身の番号です。ご家族の番号を入力してください');
    const joined = await ctx
      .from('relatives')
      .innerJoin('accounts', 'accounts.person_id', 'relatives.person_id')
      .select('contract_id')
      .where('mobile', '=', mobile)
      .execute();
    const contracts = chosen.filter(({ id }) => !joined.some(({ contract_id }) => contract_id === id));
    if (contracts.length === 0)
      throw invalid('mobile', 'この番号の方は登録済みで、お選びのご契約をすでにご覧になれます');
    await throttle(ctx, 'invitationsByAccount', present(actor.accountId)).count();
    await admitSms(ctx, companyId, mobile);

    const invitation = {
      name,
      invited_by: present(actor.personId),
      expires_at: after(ctx.now, api.INVITATION_DAYS * DAY_MS),
    };
    const link = present(ctx.app.settings.publicUrl, 'the public URL') + familyPath('account.create');
    await atomically(ctx, async (inside) => {
      for (const { id, user_id } of contracts) {
        await inside.db
          .insertInto('relatives')
          .values({ ...invitation, company_id: companyId, contract_id: id, mobile })
          .onConflict((earlier) =>
            // An earlier contractor's guest, or one whose account has closed, must prove themselves again.
            earlier.columns(['contract_id', 'mobile']).doUpdateSet({ ...invitation, person_id: null }),
          )
          .execute();
        ctx.audit({
          subject: { table: 'contracts', id },
          personId: user_id,
          after: { relative: name, mobile },
        });
      }
      // It names nobody, since the number may be mistyped and a name is whatever was typed.
      const body = `ご家族から、ご請求を確認できるマイページへの招待が届いています。${api.INVITATION_DAYS}日以内にご登録ください。`;
      await queueSms(inside, {
        companyId,
        to: mobile,
        body: `【${(await contactOf(inside.db, companyId)).name}】${body}\n${link}`,
      });
    });
    return {
      message: `招待のショートメッセージを${isDaytime(ctx.now) ? 'お送りしました' : '、朝9時にお送りします'}。`,
    };
  },
  { transaction: 'none' },
);

export const removeRelative = implement(api.removeRelative, async (ctx, { id }) => {
  const { contract_id, name, mobile } = await find(ctx, 'relatives', id);
  const { user_id } = await find(ctx, 'contracts', contract_id);
  const user = await find(ctx, 'people', user_id);
  await ctx.db.deleteFrom('relatives').where('id', '=', id).execute();
  ctx.audit({
    subject: { table: 'contracts', id: contract_id },
    personId: user_id,
    before: { relative: name, mobile },
  });
  return { message: `${user.name}様のご契約への、${name}様の招待を取り消しました。` };
});
