import { sql, type SqlBool } from 'kysely';
import { jsonArrayFrom, jsonObjectFrom } from 'kysely/helpers/postgres';
import { logIn } from '@shared/api/office/access';
import * as api from '@shared/api/office/accounts';
import { AccountStatus } from '@shared/enums/accounts';
import { Role, ROLES_BY_LOGIN_TYPE, STAFF } from '@shared/enums/roles';
import { formatInstant } from '@shared/japanese/format';
import type { Context } from '@server/core/context';
import { equalTo, implementList } from '@server/core/list';
import { notFound } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { isAnyOf } from '@server/db/bulk';
import { contains } from '@server/db/contains';
import { mayChange } from './rights';

const status = sql<AccountStatus>`case when disabled_at is not null then 'disabled'
  when password_hash is null then 'invited' else 'active' end`;

async function loadAccounts(ctx: Context, ids: number[]): Promise<api.Account[]> {
  const rows = await ctx
    .from('accounts')
    .select(['id', 'name', 'login', 'role', 'is_owner', 'version', status.as('status')])
    .select((eb) => [
      jsonObjectFrom(
        eb.selectFrom('customers').select(['id', 'name']).whereRef('id', '=', 'accounts.customer_id'),
      ).as('customer'),
      jsonObjectFrom(
        eb.selectFrom('sections').select(['id', 'name']).whereRef('id', '=', 'accounts.section_id'),
      ).as('section'),
      jsonArrayFrom(
        eb
          .selectFrom('account_wards')
          .innerJoin('wards', 'wards.id', 'account_wards.ward_id')
          .select(['wards.id', 'wards.name'])
          .whereRef('account_id', '=', 'accounts.id')
          .orderBy('wards.id'),
      ).as('wards'),
      sql<boolean>`exists (
        select from authenticators where account_id = accounts.id and secret is not null)`.as('has_totp'),
      sql<Date | null>`(select at from audit_log where account_id = accounts.id and action = ${logIn.name}
        order by id desc limit 1)`.as('last_login_at'),
      sql<Date | null>`(select max(expires_at) from password_tokens
        where account_id = accounts.id and expires_at > ${ctx.now})`.as('link_expires_at'),
    ])
    .where(isAnyOf('id', ids))
    .where('role', 'in', STAFF)
    .where('stands_for', 'is', null)
    .execute();
  return rows.map((row) => ({
    ...row,
    last_login_at: row.last_login_at?.toISOString() ?? null,
    link_expires_at: row.link_expires_at?.toISOString() ?? null,
    may_change: mayChange(ctx.actor, row),
  }));
}

export const listAccounts = implementList(api.accounts, {
  matches: (ctx, { q, type, role, customer_id, status: wanted }) =>
    ctx
      .from('accounts')
      .select('id')
      .where('role', 'in', type === null ? STAFF : ROLES_BY_LOGIN_TYPE[type])
      .where('stands_for', 'is', null)
      .where(equalTo({ role, customer_id }))
      .$if(wanted !== null, (query) => query.where(sql<SqlBool>`${status} = ${wanted}`))
      .$if(q !== null, (query) =>
        query.where(contains(sql`replace(name, ' ', '') || ' ' || login`, (q ?? '').replace(/\s/g, ''))),
      ),
  sorts: { role: 'role', name: 'name', login: 'login' },
  rows: loadAccounts,
  csv: {
    氏名: (row) => row.name,
    メールアドレス: (row) => row.login,
    権限: (row) => Role.labelOf(row.role),
    法人: (row) => row.customer?.name ?? null,
    部署: (row) => row.section?.name ?? null,
    担当病棟: (row) => row.wards.map(({ name }) => name).join('、'),
    状態: (row) => AccountStatus.labelOf(row.status),
    '2段階認証': (row) => (row.has_totp ? '設定済み' : '未設定'),
    最終ログイン: (row) => row.last_login_at && formatInstant(row.last_login_at),
  },
});

export const getAccount = implement(api.getAccount, async (ctx, { id }) => {
  const [data] = await loadAccounts(ctx, [id]);
  if (!data) throw notFound();
  return { data };
});
