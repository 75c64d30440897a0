// What people do to keep their own account safe: passwords, TOTP, and their other logins.
import * as z from 'zod';
import { ADMINS, LoginType, SIGNED_IN, STAFF } from '../../enums/roles';
import { givenPassword, newPassword } from './access';
import { done, endpoint, noInput, record } from '../kit/endpoint';
import * as field from '../kit/fields';
import { isoInstant, oneOf } from '../kit/values';

const withPassword = z.object({ password: givenPassword });
const recoveryCodes = record(z.object({ recovery_codes: z.array(z.string()) }));
const linkToken = z.string().min(1).max(200);

export const getSecurity = endpoint({
  name: 'access.security',
  title: 'ログインの設定を表示',
  method: 'GET',
  path: '/api/account/security',
  who: SIGNED_IN,
  openWhileHeld: true,
  input: noInput,
  output: record(
    z.object({
      login: z.string(),
      totp_enabled: z.boolean(),
      totp_required: z.boolean(),
      recovery_codes_left: z.int(),
      logins: z.array(
        z.object({
          id: z.int(),
          current: z.boolean(),
          device: z.string(),
          address: z.string().nullable(),
          created_at: isoInstant,
          last_seen_at: isoInstant,
        }),
      ),
    }),
  ),
});

export type Security = z.output<typeof getSecurity.output>['data'];

export const changePassword = endpoint({
  name: 'access.changePassword',
  title: 'パスワードを変更',
  method: 'PUT',
  path: '/api/account/password',
  who: SIGNED_IN,
  openWhileHeld: true,
  input: withPassword.extend({ new_password: newPassword }),
  output: done,
});

export const endOtherLogins = endpoint({
  name: 'access.endOtherLogins',
  title: 'ほかの端末をログアウト',
  method: 'DELETE',
  path: '/api/account/other-logins',
  who: SIGNED_IN,
  openWhileHeld: true,
  input: noInput,
  output: done,
});

export const beginTotp = endpoint({
  name: 'access.beginTotp',
  title: '2段階認証の設定を開始',
  method: 'POST',
  path: '/api/account/totp',
  who: STAFF,
  openWhileHeld: true,
  input: withPassword,
  output: record(z.object({ secret: z.string(), uri: z.string() })),
});

export const confirmTotp = endpoint({
  name: 'access.confirmTotp',
  title: '2段階認証を設定',
  method: 'POST',
  path: '/api/account/totp/confirm',
  who: STAFF,
  openWhileHeld: true,
  input: z.object({ code: field.oneTimeCode }),
  output: recoveryCodes,
});

export const renewRecoveryCodes = endpoint({
  name: 'access.renewRecoveryCodes',
  title: 'リカバリーコードを再発行',
  method: 'POST',
  path: '/api/account/totp/recovery-codes',
  who: STAFF,
  input: withPassword,
  output: recoveryCodes,
});

export const turnOffTotp = endpoint({
  name: 'access.turnOffTotp',
  title: '2段階認証を解除',
  method: 'POST',
  path: '/api/account/totp/turn-off',
  who: STAFF,
  input: withPassword,
  output: done,
});

export const requireTotp = endpoint({
  name: 'access.requireTotp',
  title: '2段階認証の必須設定を変更',
  method: 'PUT',
  path: '/api/company/totp-required',
  who: ADMINS,
  input: z.object({ totp_required: z.boolean() }),
  output: done,
});

export const getResetAvailability = endpoint({
  name: 'access.resetAvailability',
  title: 'パスワード再設定の可否を取得',
  method: 'GET',
  path: '/api/password-reset',
  who: 'public',
  input: noInput,
  output: record(z.object({ by_mail: z.boolean() })),
});

export const requestPasswordReset = endpoint({
  name: 'access.requestPasswordReset',
  title: 'パスワード再設定のメールを依頼',
  method: 'POST',
  path: '/api/password-reset/request',
  who: 'public',
  input: z.object({ email: field.email }),
  output: done,
});

/** A POST, so that the token stays out of a proxy's log of API calls. */
export const checkPasswordLink = endpoint({
  name: 'access.checkPasswordLink',
  title: 'パスワード設定のリンクを確認',
  method: 'POST',
  path: '/api/password-reset/check',
  who: 'public',
  readOnly: true,
  input: z.object({ token: linkToken }),
  output: record(z.object({ login: z.string(), type: oneOf(LoginType), invitation: z.boolean() })),
});

export const resetPassword = endpoint({
  name: 'access.resetPassword',
  title: 'メールのリンクからパスワードを設定',
  method: 'POST',
  path: '/api/password-reset',
  who: 'public',
  input: z.object({ token: linkToken, new_password: newPassword }),
  output: done,
});
