import * as z from 'zod';
import { ACCOUNT_MANAGERS, AccountStatus, StaffRole } from '../../enums/accounts';
import { without } from '../../enums/define';
import { LoginType } from '../../enums/roles';
import { done, endpoint, record, saved } from '../kit/endpoint';
import * as field from '../kit/fields';
import { listEndpoints } from '../kit/list';
import { isoInstant, named, oneOf } from '../kit/values';

const who = ACCOUNT_MANAGERS;
const byId = z.object({ id: field.ref('accounts') });

const account = named.extend({
  login: z.string(),
  role: oneOf(StaffRole),
  customer: named.nullable(),
  section: named.nullable(),
  /** None means every ward. */
  wards: z.array(named),
  status: oneOf(AccountStatus),
  has_totp: z.boolean(),
  is_owner: z.boolean(),
  last_login_at: isoInstant.nullable(),
  /** When the link that sets its password stops working, if one still does. */
  link_expires_at: isoInstant.nullable(),
  may_change: z.boolean(),
  version: z.int(),
});
export type Account = z.output<typeof account>;

const accountFields = z.object({
  name: field.text(60),
  login: field.email,
  role: field.choice(StaffRole),
  section_id: field.optional(field.ref('sections')),
  ward_ids: z.array(field.ref('wards')).max(200).default([]),
});

/** `link` is given only when there is no mail server, and only in this answer. */
export const invitation = record(
  z.object({ id: z.int(), link: z.string().nullable(), expires_at: isoInstant }),
);
export type Invitation = z.output<typeof invitation>['data'];

export const accounts = listEndpoints({
  name: 'accounts',
  noun: 'アカウント',
  path: '/api/accounts',
  who,
  filters: {
    type: field.optional(field.choice(without(LoginType, LoginType.user))),
    role: field.optional(field.choice(StaffRole)),
    status: field.optional(field.choice(AccountStatus)),
    customer_id: field.optional(field.ref('customers')),
  },
  sortKeys: ['role', 'name', 'login'],
  defaultSort: 'role',
  row: account,
});

export const getAccount = endpoint({
  name: 'accounts.get',
  title: 'アカウントを表示',
  method: 'GET',
  path: '/api/accounts/:id',
  who,
  input: byId,
  output: record(account),
});

export const inviteAccount = endpoint({
  name: 'accounts.invite',
  title: 'アカウントを招待',
  method: 'POST',
  path: '/api/accounts',
  who,
  input: accountFields.extend({ customer_id: field.optional(field.ref('customers')) }),
  output: invitation,
});

export const updateAccount = endpoint({
  name: 'accounts.update',
  title: 'アカウントを変更',
  method: 'PUT',
  path: '/api/accounts/:id',
  who,
  input: accountFields.extend({
    ...byId.shape,
    // Required here: leaving it out must not open every ward.
    ward_ids: accountFields.shape.ward_ids.unwrap(),
    version: field.version,
  }),
  output: saved,
});

/** Invites again, or lets someone who has a password set a new one. Earlier links stop working. */
export const sendPasswordLink = endpoint({
  name: 'accounts.sendLink',
  title: 'パスワード設定のリンクを発行',
  method: 'POST',
  path: '/api/accounts/:id/password-link',
  who,
  input: byId,
  output: invitation,
});

const action = (name: string, title: string, segment: string) =>
  endpoint({
    name: `accounts.${name}`,
    title,
    method: 'POST',
    path: `/api/accounts/:id/${segment}`,
    who,
    input: byId,
    output: done,
  });

export const disableAccount = action('disable', 'アカウントを無効化', 'disable');
export const enableAccount = action('enable', 'アカウントを有効化', 'enable');
export const resetAccountTotp = action('resetTotp', '2段階認証をリセット', 'reset-totp');
