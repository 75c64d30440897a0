import { sql, type SqlBool } from 'kysely';
import { familyPath } from '@shared/screens/family-screens';
import type { Context } from '@server/core/context';
import type { ContractId } from '@server/db/known';
import { contactOf } from '@server/modules/office/company/contact';
import { queueSms } from '@server/modules/office/outbox/queue-sms';

/**
 * Sends an SMS to the contractor if they themselves made the request or, with none named, the application.
 * So nobody hears of what came on paper or in a file.
 */
export async function tellFamily(
  ctx: Context,
  about: { contractId: ContractId; requestId?: number },
  news: string,
): Promise<void> {
  const asked =
    about.requestId === undefined
      ? sql<SqlBool>`exists (select from consents where contract_id = contracts.id and signer_id = accounts.person_id)`
      : sql<SqlBool>`accounts.id = (select account_id from change_requests where id = ${about.requestId})`;
  const asker = await ctx.db
    .selectFrom('contracts')
    .innerJoin('accounts', 'accounts.person_id', 'contracts.contractor_user_id')
    .select(['login', 'contract_no'])
    .where('contracts.id', '=', about.contractId)
    .where('disabled_at', 'is', null)
    .where(asked)
    .executeTakeFirst();
  if (!asker) return;

  const { name } = await contactOf(ctx.db, ctx.companyId);
  const { publicUrl } = ctx.app.settings;
  const link = publicUrl ? `\n${publicUrl}${familyPath('users.index')}` : '';
  await queueSms(ctx, {
    companyId: ctx.companyId,
    to: asker.login,
    body: `【${name}】${news}（番号 ${asker.contract_no}）${link}`,
  });
}
