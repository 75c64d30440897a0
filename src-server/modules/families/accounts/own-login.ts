// A family's password and mobile number. A phone stays signed in for weeks, so both need a fresh login.
import * as api from '@shared/api/families/accounts';
import { present } from '@shared/kit/collections';
import { formatPhone } from '@shared/japanese/phone';
import type { Context } from '@server/core/context';
import { after, MINUTE_MS } from '@server/core/durations';
import { saveChanges } from '@server/core/records';
import { forbidden, invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { familyAccountOf, holdNumber } from '@server/modules/office/access/family-login';
import { endLogins } from '@server/modules/office/access/logins';
import { atomically, HANDLES_SECRETS, ownAccount } from '@server/modules/office/access/own-account';
import { hashNewPassword } from '@server/modules/office/access/weak-passwords';
import { setPassword } from '@server/modules/office/access/set-password';
import { sendCode, spendSmsCode } from '@server/modules/office/access/sms-codes';
import { throttle } from '@server/modules/office/access/throttle';
import { contactOf } from '@server/modules/office/company/contact';
import { queueSms } from '@server/modules/office/outbox/queue-sms';
import { claimsOf } from './claims';

const FRESH_MS = 15 * MINUTE_MS;

async function rightsOf({
  db,
  actor,
  now,
}: Context): Promise<Record<'may_set_password' | 'may_change_mobile', boolean>> {
  const login = await db
    .selectFrom('logins')
    .select('by_code')
    .where('id', '=', actor.loginId)
    .where('created_at', '>', after(now, -FRESH_MS))
    .executeTakeFirst();
  return { may_set_password: login?.by_code ?? false, may_change_mobile: login !== undefined };
}

export const getFamilyAccount = implement(api.getFamilyAccount, async (ctx) => {
  const { login, password_hash } = await ownAccount(ctx);
  const can_claim = (await claimsOf(ctx, login)).some(([{ company_id }]) => company_id === ctx.companyId);
  return {
    data: {
      mobile: formatPhone(login),
      has_password: password_hash !== null,
      can_claim,
      ...(await rightsOf(ctx)),
    },
  };
});

export const setFamilyPassword = implement(
  api.setFamilyPassword,
  async (ctx, { new_password }) => {
    if (!(await rightsOf(ctx)).may_set_password)
      throw forbidden('パスワードを設定するには、確認コードでログインし直してください。');
    const { id, login } = await ownAccount(ctx);
    const hash = await hashNewPassword(new_password, login);
    await atomically(ctx, async (inside) => {
      await setPassword(inside.db, id, hash, ctx.actor.loginId);
      await throttle(inside, 'loginByName', login).clear();
    });
    ctx.audit({ subject: { table: 'accounts', id } });
    return { message: 'パスワードを設定しました。' };
  },
  HANDLES_SECRETS,
);

export const requestMobileChange = implement(
  api.requestMobileChange,
  async (ctx, { mobile }) => {
    if (!(await rightsOf(ctx)).may_change_mobile)
      throw forbidden('携帯番号を変更するには、ログインし直してください。');
    const { id, company_id, login } = await ownAccount(ctx);
    if (mobile === login) throw invalid('mobile', '現在と同じ番号です');
    return {
      data: { token: await sendCode(ctx, { company_id, purpose: 'mobileChange', subject_id: id, mobile }) },
    };
  },
  HANDLES_SECRETS,
);

export const changeMobile = implement(
  api.changeMobile,
  (outer, typed) =>
    spendSmsCode(outer, 'mobileChange', typed, async ({ db }, { subject_id, mobile }) => {
      const ctx = { ...outer, db };
      const { id, company_id, login, person_id } = await ownAccount(ctx);
      if (subject_id !== id) throw invalid('code', 'この確認コードは、別のマイページで送信されたものです');
      await holdNumber(db, mobile);
      // Said only now, to someone who has shown that the number is theirs.
      if (await familyAccountOf(db, company_id, mobile))
        throw invalid(
          'code',
          'この携帯番号には、別のマイページがあります。1つにまとめますので、お電話ください',
        );

      const personId = present(person_id);
      await saveChanges(ctx, 'accounts', id, { login: mobile });
      await saveChanges(ctx, 'people', personId, { mobile });
      await endLogins(db, id, ctx.actor.loginId);
      const { name } = await contactOf(db, company_id);
      await queueSms(ctx, {
        companyId: company_id,
        to: login,
        body: `【${name}】マイページの携帯番号が変更されました。お心当たりがなければ、請求書に記載の窓口へご連絡ください。`,
      });
      ctx.audit({
        subject: { table: 'people', id: personId },
        personId,
        before: { mobile: login },
        after: { mobile },
      });
      return { message: '携帯番号を変更しました。' };
    }),
  HANDLES_SECRETS,
);
