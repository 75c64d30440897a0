import type { Updateable } from 'kysely';
import * as api from '@shared/api/office/companies';
import type { Context } from '@server/core/context';
import { differences } from '@server/core/records';
import { forbidden, notFound, stale } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { Schema } from '@server/db/schema';
import { createCompany } from '../company/create-company';
import { visibleCompanies } from './read-companies';

/** A change goes in the log of the company that it was made to, wherever the owner was working. */
function logTo(ctx: Context, id: number, change: { before?: object; after: object }): void {
  const accountId = id === ctx.companyId ? ctx.actor.accountId : null;
  ctx.audit({
    by: { companyId: id, accountId, name: ctx.actor.name },
    subject: { table: 'companies', id },
    ...change,
  });
}

export const addCompany = implement(api.addCompany, async (ctx, company) => {
  if (!ctx.actor.isOwner) throw forbidden('運営会社を登録できるのはオーナーだけです。');
  const id = await createCompany(ctx.db, company);
  logTo(ctx, id, { after: company });
  return { data: { id } };
});

async function change(
  ctx: Context,
  { id, version, ...values }: { id: number; version: number } & Updateable<Schema['companies']>,
): Promise<{ data: { id: number } }> {
  const stored = await visibleCompanies(ctx)
    .selectAll()
    .where('id', '=', id)
    .forNoKeyUpdate()
    .executeTakeFirstOrThrow(notFound);
  if (stored.version !== version) throw stale();
  await ctx.db
    .updateTable('companies')
    .set({ ...values, version: version + 1 })
    .where('id', '=', id)
    .execute();
  logTo(ctx, id, differences(stored, values));
  return { data: { id } };
}

export const renameCompany = implement(api.renameCompany, change);
export const setSystemStatus = implement(api.setSystemStatus, change);
