import * as api from '@shared/api/office/account-security';
import { invalid, stale } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { atomically, confirmPassword, HANDLES_SECRETS, holdWithSamePassword } from './own-account';
import { hashNewPassword } from './weak-passwords';
import { setPassword } from './set-password';

export const changePassword = implement(
  api.changePassword,
  async (ctx, { password, new_password }) => {
    const account = await confirmPassword(ctx, password);
    if (new_password.normalize('NFKC') === password.normalize('NFKC')) {
      throw invalid('new_password', '現在とは別のパスワードにしてください');
    }
    const hash = await hashNewPassword(new_password, account.login);
    await atomically(ctx, async (inside) => {
      if (!(await holdWithSamePassword(inside, account))) throw stale();
      await setPassword(inside.db, account.id, hash, ctx.actor.loginId);
    });
    ctx.audit({ subject: { table: 'accounts', id: account.id } });
    return { message: 'パスワードを変更しました。' };
  },
  HANDLES_SECRETS,
);
