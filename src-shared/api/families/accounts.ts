import * as z from 'zod';
import { FAMILIES } from '../../enums/roles';
import { authUser, newPassword } from '../office/access';
import { done, endpoint, noInput, record } from '../kit/endpoint';
import * as field from '../kit/fields';
import { isoInstant, named } from '../kit/values';
import { codeSent, secret, typedCode } from '../office/sms-codes';

/** Sends a code to any number, so that the answer does not tell which are known. */
export const sendSignInCode = endpoint({
  name: 'family.sendCode',
  title: '確認コードを送信',
  method: 'POST',
  path: '/api/account/code',
  who: 'public',
  input: z.object({ mobile: field.mobile }),
  output: codeSent,
});

const provedNumber = z.object({
  /** Opens one of the three calls below, once, within half an hour. */
  ticket: z.string(),
  /** Where the number has an account. */
  companies: z.array(named),
  /** How many users' birthdays would claim a paper registration or an invitation. */
  birthdays: z.int(),
  /** A registration has this number but no birthday to check, so head office must add one. */
  lacks_birthday: z.boolean(),
});
export type ProvedNumber = z.output<typeof provedNumber>;

export const proveNumber = endpoint({
  name: 'family.proveNumber',
  title: '携帯番号を確認',
  method: 'POST',
  path: '/api/account/proof',
  who: 'public',
  input: typedCode,
  output: record(provedNumber),
});

export const signInWithTicket = endpoint({
  name: 'family.signIn',
  title: '確認コードでログイン',
  method: 'POST',
  path: '/api/account/login',
  who: 'public',
  input: z.object({ ticket: secret, company_id: field.ref('companies') }),
  output: record(authUser),
});

export const claimAccount = endpoint({
  name: 'family.claim',
  title: '契約をマイページに追加',
  method: 'POST',
  path: '/api/account/claim',
  who: 'public',
  input: z.object({ ticket: secret, birthdays: z.array(field.optional(field.date)).min(1).max(20) }),
  output: record(authUser),
});

export const createAccount = endpoint({
  name: 'family.createAccount',
  title: 'マイページを登録',
  method: 'POST',
  path: '/api/account',
  who: 'public',
  input: z.object({ ticket: secret, name: field.text(60), kana: field.kana }),
  output: record(authUser),
});

export const getFamilyAccount = endpoint({
  name: 'family.account',
  title: 'ログイン情報を表示',
  method: 'GET',
  path: '/api/account/family',
  who: FAMILIES,
  input: noInput,
  output: record(
    z.object({
      mobile: z.string(),
      has_password: z.boolean(),
      /** A paper registration or an invitation waits for this number. */
      can_claim: z.boolean(),
      /** This login was opened by a code a moment ago. */
      may_set_password: z.boolean(),
      /** This login was opened a moment ago. */
      may_change_mobile: z.boolean(),
    }),
  ),
});

export const setFamilyPassword = endpoint({
  name: 'family.setPassword',
  title: 'パスワードを設定',
  method: 'POST',
  path: '/api/account/password',
  who: FAMILIES,
  input: z.object({ new_password: newPassword }),
  output: done,
});

export const requestMobileChange = endpoint({
  name: 'family.requestMobileChange',
  title: '新しい携帯番号へ確認コードを送信',
  method: 'POST',
  path: '/api/account/mobile/code',
  who: FAMILIES,
  input: z.object({ mobile: field.mobile }),
  output: codeSent,
});

export const changeMobile = endpoint({
  name: 'family.changeMobile',
  title: '携帯番号を変更',
  method: 'PUT',
  path: '/api/account/mobile',
  who: FAMILIES,
  input: typedCode,
  output: done,
});

export const INVITATION_DAYS = 7;

export const listRelatives = endpoint({
  name: 'relatives.list',
  title: '招待したご家族を表示',
  method: 'GET',
  path: '/api/relatives',
  who: FAMILIES,
  input: noInput,
  output: record(
    z.object({
      /** The contracts that the caller signed, and so may share. */
      contracts: z.array(z.object({ id: z.int(), user_name: z.string(), customer_name: z.string() })),
      relatives: z.array(
        named.extend({
          contract_id: z.int(),
          mobile: z.string(),
          status: z.enum(['invited', 'lapsed', 'joined']),
          expires_at: isoInstant,
        }),
      ),
    }),
  ),
});

export const inviteRelative = endpoint({
  name: 'relatives.invite',
  title: 'ご家族を招待',
  method: 'POST',
  path: '/api/relatives',
  who: FAMILIES,
  input: z.object({
    name: field.text(60),
    mobile: field.mobile,
    contract_ids: z.array(field.ref('contracts')).min(1, 'ご契約を1つ以上お選びください').max(20),
  }),
  output: done,
});

export const removeRelative = endpoint({
  name: 'relatives.remove',
  title: 'ご家族の招待を取消',
  method: 'DELETE',
  path: '/api/relatives/:id',
  who: FAMILIES,
  input: z.object({ id: field.ref('relatives') }),
  output: done,
});
