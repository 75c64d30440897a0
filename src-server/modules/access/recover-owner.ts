import { Refusal } from '../../core/refusal';
import type { Db } from '../../db/schema';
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
export async function recoverOwner(db: Db, now: Date, { password, resetTotp }: Recovery): Promise<string> {
  const { id, company_id, login } = await db
    .selectFrom('accounts')
    .select(['id', 'company_id', 'login'])
    .where('is_owner', '=', true)
    .executeTakeFirstOrThrow(
      () => new Refusal(404, '管理者がまだいません。先に hiyori init を実行してください。'),
    );
  const hash = await hashNewPassword(password, login, 'password');

  await db.transaction().execute(async (trx) => {
    await setPassword(trx, id, hash, null);
    if (resetTotp) await trx.deleteFrom('authenticators').where('account_id', '=', id).execute();
    await throttle({ db: trx, now }, 'loginByName', login).clear();
    await trx
      .insertInto('audit_log')
      .values({
        company_id,
        at: now,
        actor_name: 'コマンドライン',
        action: 'access.recoverOwner',
        title: 'オーナーのログインを復旧',
        subject_table: 'accounts',
        subject_id: id,
        reason: resetTotp ? 'パスワードと2段階認証をリセット' : 'パスワードをリセット',
      })
      .execute();
  });
  return login;
}
