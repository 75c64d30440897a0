import * as api from '@shared/api/office/accounts';
import { AccountStatus, outranks } from '@shared/enums/accounts';
import { differences, saveChanges } from '@server/core/records';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { endLogins } from '../logins';
import { endPasswordLinks } from '../password-links';
import { totpSecretOf } from '../totp';
import { accountToChange, ADDRESS_CONSTRAINTS, checkGrant, requireSuccessor } from './rights';
import { assignWards, wardsInWords } from './wards';

export const updateAccount = implement(
  api.updateAccount,
  async (ctx, { id, version, ward_ids, ...fields }) => {
    const account = await accountToChange(ctx, id, version);
    await checkGrant(ctx, { ...fields, customer_id: account.customer_id, ward_ids }, account);
    if (outranks(account.role, fields.role)) await requireSuccessor(ctx, account);

    const before = { ...account, wards: await wardsInWords(ctx, id, account.role) };
    await saveChanges(ctx, 'accounts', id, fields);
    await assignWards(ctx, id, ward_ids);
    if (fields.login !== account.login) {
      await endPasswordLinks(ctx.db, id);
      await endLogins(ctx.db, id, ctx.actor.loginId);
    }
    const after = { ...fields, wards: await wardsInWords(ctx, id, fields.role) };
    ctx.audit({ subject: { table: 'accounts', id }, ...differences(before, after) });
    return { data: { id } };
  },
  { constraints: ADDRESS_CONSTRAINTS },
);

/** Its logins, links and tokens end for good, so enabling it again revives none of them. */
export const disableAccount = implement(api.disableAccount, async (ctx, { id }) => {
  const account = await accountToChange(ctx, id, null);
  if (account.disabled_at !== null) throw conflict('このアカウントはすでに無効です。');
  await requireSuccessor(ctx, account);
  if (id === ctx.actor.accountId) throw conflict('ご自身のアカウントは無効にできません。');

  await saveChanges(ctx, 'accounts', id, { disabled_at: ctx.now });
  await endLogins(ctx.db, id, null);
  await endPasswordLinks(ctx.db, id);
  await ctx.db
    .updateTable('api_tokens')
    .set({ revoked_at: ctx.now })
    .where('account_id', '=', id)
    .where('revoked_at', 'is', null)
    .execute();
  ctx.audit({
    subject: { table: 'accounts', id },
    before: { status: statusWhileEnabled(account) },
    after: { status: AccountStatus.disabled },
  });
  return { message: 'アカウントを無効にしました。' };
});

export const enableAccount = implement(api.enableAccount, async (ctx, { id }) => {
  const account = await accountToChange(ctx, id, null);
  if (account.disabled_at === null) throw conflict('このアカウントはすでに有効です。');
  await saveChanges(ctx, 'accounts', id, { disabled_at: null });
  ctx.audit({
    subject: { table: 'accounts', id },
    before: { status: AccountStatus.disabled },
    after: { status: statusWhileEnabled(account) },
  });
  return { message: 'アカウントを有効にしました。' };
});

function statusWhileEnabled({ password_hash }: { password_hash: string | null }): AccountStatus {
  return password_hash === null ? AccountStatus.invited : AccountStatus.active;
}

/** For someone who has lost their phone, which may still be signed in. One's own needs the password instead. */
export const resetAccountTotp = implement(api.resetAccountTotp, async (ctx, { id }) => {
  await accountToChange(ctx, id, null);
  if (id === ctx.actor.accountId) throw conflict('ご自身の2段階認証は、パスワード変更の画面で変更します。');
  if ((await totpSecretOf(ctx.db, id)) === null) throw conflict('2段階認証が設定されていません。');
  await ctx.db.deleteFrom('authenticators').where('account_id', '=', id).execute();
  await endLogins(ctx.db, id, null);
  ctx.audit({ subject: { table: 'accounts', id } });
  return { message: '2段階認証をリセットしました。' };
});
