import * as z from 'zod';
import { SystemStatus } from '../../enums/office';
import { FAMILIES, LoginType, Role, SIGNED_IN, STAFF } from '../../enums/roles';
import { done, endpoint, noInput } from '../kit/endpoint';
import * as field from '../kit/fields';
import { coded, named, oneOf } from '../kit/values';

export const authUser = z.object({
  id: z.int(),
  name: z.string(),
  role: oneOf(Role),
  company_id: z.int(),
  is_owner: z.boolean(),
  /** A contractor's own record. */
  person_id: z.int().nullable(),
  customer: coded.nullable(),
  /** The wards that the account is limited to, if any. */
  ward_ids: z.array(z.int()),
  /** The company makes TOTP compulsory and this account has none. Little else works until it is set up. */
  must_set_up_totp: z.boolean(),
  company: z.object({
    id: z.int(),
    name: z.string(),
    system_status: oneOf(SystemStatus),
    stop_notice: z.string().nullable(),
    phone: z.string().nullable(),
  }),
});
export type AuthUser = z.output<typeof authUser>;

export const givenPassword = z.string().min(1, '入力してください').max(1024);

export const logIn = endpoint({
  name: 'access.logIn',
  title: 'ログイン',
  method: 'POST',
  path: '/api/login',
  who: 'public',
  input: z.object({
    type: field.choice(LoginType),
    login: field.text(254),
    password: givenPassword,
    /** A TOTP or recovery code. An account that needs one answers 422 at this field. */
    code: field.optional(field.text(40)),
    /** Picks one of `companies`. */
    company_id: field.optional(field.ref('companies')),
  }),
  output: z.object({
    data: authUser,
    /** Where this login and password are good. A family may have accounts with several operators. */
    companies: z.array(named),
  }),
});

export const logOut = endpoint({
  name: 'access.logOut',
  title: 'ログアウト',
  method: 'POST',
  path: '/api/logout',
  who: SIGNED_IN,
  openWhileHeld: true,
  input: noInput,
  output: done,
});

export const getAuthUser = endpoint({
  name: 'access.authUser',
  title: 'ログイン中の職員を取得',
  method: 'GET',
  path: '/api/auth-user',
  who: STAFF,
  openWhileHeld: true,
  input: noInput,
  output: authUser,
});

export const getAuthContractor = endpoint({
  name: 'access.authContractor',
  title: 'ログイン中の契約者を取得',
  method: 'GET',
  path: '/api/auth-user-user',
  who: FAMILIES,
  openWhileHeld: true,
  input: noInput,
  output: authUser,
});

export const MIN_PASSWORD_LENGTH = 10;

export const newPassword = z
  .string()
  .min(MIN_PASSWORD_LENGTH, `パスワードは${MIN_PASSWORD_LENGTH}文字以上にしてください`)
  .max(128, 'パスワードは128文字以内にしてください');
