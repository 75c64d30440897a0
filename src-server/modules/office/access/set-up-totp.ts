import * as api from '@shared/api/office/account-security';
import { conflict, invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { endLogins } from './logins';
import { atomically, confirmPassword, HANDLES_SECRETS, ownAccount } from './own-account';
import { issueRecoveryCodes } from './recovery-codes';
import { isTotpRequired } from './require-totp';
import { throttle } from './throttle';
import { newAuthenticator, stepOf, totpSecretOf } from './totp';

/** Also moves TOTP to a new phone: the old one works until the new one is confirmed. */
export const beginTotp = implement(
  api.beginTotp,
  async (ctx, { password }) => {
    const { id, company_id, login } = await confirmPassword(ctx, password);
    const authenticator = newAuthenticator(login);
    const pending_secret = authenticator.secret;
    await ctx.db
      .insertInto('authenticators')
      .values({ company_id, account_id: id, pending_secret })
      .onConflict((existing) => existing.column('account_id').doUpdateSet({ pending_secret }))
      .execute();
    ctx.audit({ subject: { table: 'accounts', id } });
    return { data: authenticator };
  },
  HANDLES_SECRETS,
);

export const confirmTotp = implement(
  api.confirmTotp,
  async (ctx, { code }) => {
    const account = await ownAccount(ctx);
    const guesses = throttle(ctx, 'passwordByAccount', account.id);
    await guesses.count();
    const recovery_codes = await atomically(ctx, async ({ db }) => {
      const begun = await db
        .selectFrom('authenticators')
        .select('pending_secret')
        .where('account_id', '=', account.id)
        .forUpdate()
        .executeTakeFirst();
      const secret = begun?.pending_secret;
      if (!secret) throw conflict('2段階認証の設定を、はじめからやり直してください。');
      const last_step = stepOf(secret, code, ctx.now);
      if (last_step === null)
        throw invalid('code', 'コードが違います。認証アプリに表示中の6桁を入力してください');

      await db
        .updateTable('authenticators')
        .set({ secret, pending_secret: null, last_step })
        .where('account_id', '=', account.id)
        .execute();
      // They were made without this authenticator.
      await endLogins(db, account.id, ctx.actor.loginId);
      return issueRecoveryCodes(db, account);
    });
    await guesses.clear();
    ctx.audit({ subject: { table: 'accounts', id: account.id } });
    return { data: { recovery_codes } };
  },
  HANDLES_SECRETS,
);

export const renewRecoveryCodes = implement(
  api.renewRecoveryCodes,
  async (ctx, { password }) => {
    const account = await confirmPassword(ctx, password);
    if ((await totpSecretOf(ctx.db, account.id)) === null) throw conflict('2段階認証が設定されていません。');
    const recovery_codes = await atomically(ctx, ({ db }) => issueRecoveryCodes(db, account));
    ctx.audit({ subject: { table: 'accounts', id: account.id } });
    return { data: { recovery_codes } };
  },
  HANDLES_SECRETS,
);

export const turnOffTotp = implement(
  api.turnOffTotp,
  async (ctx, { password }) => {
    const { id } = await confirmPassword(ctx, password);
    if (await isTotpRequired(ctx))
      throw conflict('運営会社が2段階認証を必須にしているため、解除できません。');
    await ctx.db.deleteFrom('authenticators').where('account_id', '=', id).execute();
    ctx.audit({ subject: { table: 'accounts', id } });
    return { message: '2段階認証を解除しました。' };
  },
  HANDLES_SECRETS,
);
