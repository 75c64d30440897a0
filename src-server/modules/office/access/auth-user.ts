import { sql } from 'kysely';
import { jsonObjectFrom } from 'kysely/helpers/postgres';
import * as api from '@shared/api/office/access';
import { present } from '@shared/kit/collections';
import { implement } from '@server/core/use-case';
import type { Db } from '@server/db/schema';
import { contactOf } from '../company/contact';
import { mustSetUpTotp } from './totp';

export async function describeAccount(db: Db, accountId: number | null): Promise<api.AuthUser> {
  const account = await db
    .selectFrom('accounts')
    .select((eb) => [
      'id',
      'name',
      'role',
      'company_id',
      'is_owner',
      'person_id',
      sql<
        number[]
      >`array(select ward_id from account_wards where account_id = accounts.id order by ward_id)`.as(
        'ward_ids',
      ),
      mustSetUpTotp.as('must_set_up_totp'),
      jsonObjectFrom(
        eb.selectFrom('customers').select(['id', 'code', 'name']).whereRef('id', '=', 'accounts.customer_id'),
      ).as('customer'),
      jsonObjectFrom(
        eb
          .selectFrom('companies')
          .select(['id', 'name', 'system_status', 'stop_notice'])
          .whereRef('id', '=', 'accounts.company_id'),
      )
        .$notNull()
        .as('company'),
    ])
    .where('id', '=', present(accountId, 'an account'))
    .executeTakeFirstOrThrow();
  const { phone } = await contactOf(db, account.company_id);
  return { ...account, company: { ...account.company, phone } };
}

export const getAuthUser = implement(api.getAuthUser, ({ db, actor }) =>
  describeAccount(db, actor.accountId),
);

export const getAuthContractor = implement(api.getAuthContractor, ({ db, actor }) =>
  describeAccount(db, actor.accountId),
);
