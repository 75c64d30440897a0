import * as api from '@shared/api/office/access';
import * as securityApi from '@shared/api/office/account-security';
import { implement } from '@server/core/use-case';
import { endLogins } from './logins';
import { ownAccount } from './own-account';

export const logOut = implement(api.logOut, async ({ db, actor, visit }) => {
  await db.deleteFrom('logins').where('id', '=', actor.loginId).execute();
  visit?.setLoginCookie(null);
  return { message: 'ログアウトしました。' };
});

export const endOtherLogins = implement(securityApi.endOtherLogins, async (ctx) => {
  await endLogins(ctx.db, (await ownAccount(ctx)).id, ctx.actor.loginId);
  return { message: 'ほかの端末をすべてログアウトしました。' };
});
