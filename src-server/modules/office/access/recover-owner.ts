import { systemActor } from '@server/core/actor';
import type { App } from '@server/core/app';
import { Refusal } from '@server/core/refusal';
import { runTask } from '@server/core/run';
import { setPassword } from './set-password';
import { throttle } from './throttle';
import { hashNewPassword } from './weak-passwords';

interface Recovery {
  password: string;
  resetTotp: boolean;
}

/**
 * Lets in an owner whom no other account may help, and gives their login name. It is no use case, so that
 * it has no route: holding the database is the only right to it.
 */
export function recoverOwner(app: App, { password, resetTotp }: Recovery): Promise<string> {
  return runTask(app, { name: 'access.recoverOwner', title: 'オーナーのログインを復旧' }, async (ctx) => {
    const { db } = ctx;
    const { id, company_id, login } = await db
      .selectFrom('accounts')
      .select(['id', 'company_id', 'login'])
      .where('is_owner', '=', true)
      .executeTakeFirstOrThrow(
        () => new Refusal(404, '管理者がまだいません。先に hiyori init を実行してください。'),
      );
    await setPassword(db, id, await hashNewPassword(password, login, 'password'), null);
    if (resetTotp) await db.deleteFrom('authenticators').where('account_id', '=', id).execute();
    await throttle(ctx, 'loginByName', login).clear();
    ctx.audit({
      by: systemActor(company_id, 'コマンドライン'),
      subject: { table: 'accounts', id },
      reason: resetTotp ? 'パスワードと2段階認証をリセット' : 'パスワードをリセット',
    });
    return login;
  });
}
