import * as api from '@shared/api/office/account-security';
import type { Context } from '@server/core/context';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { ownAccount } from './own-account';
import { totpSecretOf } from './totp';

export async function isTotpRequired({ db, companyId }: Context): Promise<boolean> {
  const company = await db
    .selectFrom('companies')
    .select('totp_required')
    .where('id', '=', companyId)
    .executeTakeFirstOrThrow();
  return company.totp_required;
}

export const requireTotp = implement(api.requireTotp, async (ctx, { totp_required }) => {
  const { db, actor, companyId } = ctx;
  if (
    totp_required &&
    actor.accountId !== null &&
    (await totpSecretOf(db, (await ownAccount(ctx)).id)) === null
  ) {
    throw conflict('必須にする前に、ご自身の2段階認証を設定してください。');
  }
  const before = { totp_required: await isTotpRequired(ctx) };
  await db
    .updateTable('companies')
    .set((eb) => ({ totp_required, version: eb('version', '+', 1) }))
    .where('id', '=', companyId)
    .execute();
  ctx.audit({ subject: { table: 'companies', id: companyId }, before, after: { totp_required } });
  return { message: `2段階認証を${totp_required ? '必須' : '任意'}にしました。` };
});
