import { setTimeout } from 'node:timers/promises';
import * as api from '@shared/api/office/account-security';
import { loginTypeOf, STAFF } from '@shared/enums/roles';
import type { PublicContext } from '@server/core/context';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { canMail } from '../outbox/queue-mail';
import { atomically, HANDLES_SECRETS, holdWithSamePassword } from './own-account';
import { accountOfLink, deadLink, mailPasswordLink } from './password-links';
import { hashNewPassword } from './weak-passwords';
import { setPassword } from './set-password';
import { networkOf, throttle } from './throttle';

/** Longer than queueing a mail takes, so that a known address is answered no later than an unknown one. */
const ANSWER_AFTER_MS = 250;

export const getResetAvailability = implement(api.getResetAvailability, ({ app }) => ({
  data: { by_mail: canMail(app.settings) },
}));

export const requestPasswordReset = implement(
  api.requestPasswordReset,
  async (ctx, { email }) => {
    if (!canMail(ctx.app.settings)) {
      throw conflict('メールを送る設定がされていません。運営会社のシステム管理者にご連絡ください。');
    }
    await throttle(ctx, 'resetByAddress', networkOf(ctx)).count();
    await throttle(ctx, 'resetByName', email).count();
    await Promise.all([atomically(ctx, (ctx) => mailLinkIfKnown(ctx, email)), setTimeout(ANSWER_AFTER_MS)]);
    return { message: '登録済みのメールアドレスであれば、再設定のリンクをお送りしました。' };
  },
  HANDLES_SECRETS,
);

async function mailLinkIfKnown(ctx: PublicContext, email: string): Promise<void> {
  const account = await ctx.db
    .selectFrom('accounts')
    .selectAll()
    .where('login', '=', email)
    .where('role', 'in', STAFF)
    .where('disabled_at', 'is', null)
    .executeTakeFirst();
  if (account) await mailPasswordLink(ctx, account, 'reset');
}

export const checkPasswordLink = implement(api.checkPasswordLink, async (ctx, { token }) => {
  const { login, role, password_hash } = await accountOfLink(ctx, token);
  return { data: { login, type: loginTypeOf(role), invitation: password_hash === null } };
});

/** Signs nobody in, so an account with TOTP is still asked for its code. */
export const resetPassword = implement(
  api.resetPassword,
  async (ctx, { token, new_password }) => {
    const account = await accountOfLink(ctx, token);
    const hash = await hashNewPassword(new_password, account.login);
    await atomically(ctx, async (ctx) => {
      // Of two requests with one link, the second finds the password changed.
      if (!(await holdWithSamePassword(ctx, account))) throw deadLink();
      await setPassword(ctx.db, account.id, hash, null);
      await throttle(ctx, 'loginByName', account.login).clear();
    });
    ctx.audit({
      by: { companyId: account.company_id, accountId: account.id, name: account.name },
      subject: { table: 'accounts', id: account.id },
    });
    return { message: 'パスワードを設定しました。' };
  },
  HANDLES_SECRETS,
);
