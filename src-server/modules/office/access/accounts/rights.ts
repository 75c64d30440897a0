// Who may do what to whose account.
import { sql, type SqlBool } from 'kysely';
import { unique } from '@shared/kit/collections';
import { outranks } from '@shared/enums/accounts';
import { PARTNERS, Role } from '@shared/enums/roles';
import type { Actor } from '@server/core/actor';
import type { Context } from '@server/core/context';
import { findActive } from '@server/core/master';
import { findPicked, findToChange } from '@server/core/records';
import { conflict, forbidden, invalid, notFound, stale } from '@server/core/refusal';
import type { CustomerId } from '@server/db/known';
import type { Row } from '@server/db/schema';

type Account = Row<'accounts'>;

/** One message whoever holds the address, so that it tells nothing of other companies or facilities. */
const TAKEN = [
  'login',
  'このメールアドレスは登録できません。登録済みでないか確かめるか、別のアドレスにしてください',
] as const;
export const ADDRESS_CONSTRAINTS = { accounts_company_id_login_key: TAKEN, accounts_one_per_email: TAKEN };

/** The owner stands above other role 10 accounts, which could otherwise take it over by its address. */
export function mayChange(actor: Actor, { role, is_owner }: Pick<Account, 'role' | 'is_owner'>): boolean {
  return !outranks(role, actor.role) && (actor.isOwner || !is_owner);
}

/** Changes to a company's accounts take turns, so that two administrators cannot each remove the other. */
export async function accountToChange(ctx: Context, id: number, version: number | null): Promise<Account> {
  await ctx.db
    .selectFrom('companies')
    .select('id')
    .where('id', '=', ctx.companyId)
    .forNoKeyUpdate()
    .execute();
  const account = await findToChange(ctx, 'accounts', id, null);
  if (account.role === Role.Contractor || account.stands_for !== null) throw notFound();
  if (!mayChange(ctx.actor, account)) throw forbidden('自分より上位のアカウントは変更できません。');
  if (version !== null && version !== account.version) throw stale();
  return account;
}

/** Call before disabling or demoting. Someone who has not yet accepted an invitation is no successor. */
export async function requireSuccessor(ctx: Context, account: Account): Promise<void> {
  if (account.is_owner)
    throw conflict('オーナーのアカウントは、無効にすることも権限を下げることもできません。');
  if (account.role !== Role.Syscon || account.disabled_at !== null) return;
  await ctx
    .from('accounts')
    .select('id')
    .where('role', '=', Role.Syscon)
    .where('id', '<>', account.id)
    .where(sql<SqlBool>`disabled_at is null and password_hash is not null`)
    .limit(1)
    .executeTakeFirstOrThrow(() =>
      conflict('最後のシステム管理者は、無効にすることも権限を下げることもできません。'),
    );
}

interface Grant {
  role: Role;
  customer_id: CustomerId | null;
  section_id: number | null;
  ward_ids: number[];
}

export async function checkGrant(ctx: Context, grant: Grant, stored?: Account): Promise<void> {
  const { role, customer_id, section_id, ward_ids } = grant;
  const section =
    section_id === null || section_id === stored?.section_id
      ? null
      : await findActive(ctx, 'sections', section_id, 'section_id');
  const wards = [];
  for (const id of unique(ward_ids)) wards.push(await findPicked(ctx, 'wards', id, 'ward_ids'));

  if (outranks(role, ctx.actor.role)) throw invalid('role', '自分より上位の権限は付与できません');
  if (PARTNERS.includes(role) !== (customer_id !== null)) {
    throw invalid(
      'role',
      customer_id === null
        ? '本社のアカウントに法人の権限は付与できません'
        : '法人のアカウントに本社の権限は付与できません',
    );
  }
  if (section && section.customer_id !== customer_id)
    throw invalid('section_id', '所属先の部署を選択してください');
  if (wards.length > 0 && role !== Role.CustomerGu)
    throw invalid('ward_ids', '担当病棟を指定できるのは法人担当者だけです');
  if (wards.some((ward) => ward.customer_id !== customer_id))
    throw invalid('ward_ids', '所属する法人の病棟を選択してください');
}
