import * as api from '@shared/api/office/companies';
import { Role } from '@shared/enums/roles';
import { forbidden, notFound } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { Db, Row } from '@server/db/schema';
import { ownAccount } from '../access/own-account';
import { visibleCompanies } from './read-companies';

/** Switches this login alone. Both companies' logs record it. */
export const switchCompany = implement(api.switchCompany, async (ctx, { id }) => {
  const { db, actor } = ctx;
  const company = await visibleCompanies(ctx)
    .select('name')
    .where('id', '=', id)
    .executeTakeFirstOrThrow(notFound);
  if (!actor.isOwner) throw forbidden('運営会社を切り替えられるのはオーナーだけです。');

  const owner = await ownAccount(ctx);
  const acting_as = id === owner.company_id ? null : await standInFor(db, owner, id);
  await db.updateTable('logins').set({ acting_as }).where('id', '=', actor.loginId).execute();
  ctx.audit({ after: company });
  if (id !== ctx.companyId)
    ctx.audit({ by: { companyId: id, accountId: acting_as ?? owner.id, name: owner.name } });
  return { message: `${company.name}に切り替えました。` };
});

async function standInFor(db: Db, owner: Row<'accounts'>, company_id: number): Promise<number> {
  const { name } = owner;
  // No address has this form, so no reset link can be asked for.
  const login = `owner:${company_id}`;
  const { id } = await db
    .insertInto('accounts')
    .values({ company_id, role: Role.Syscon, name, login, is_owner: true, stands_for: owner.id })
    .onConflict((existing) => existing.columns(['company_id', 'login']).doUpdateSet({ name }))
    .returning('id')
    .executeTakeFirstOrThrow();
  return id;
}
