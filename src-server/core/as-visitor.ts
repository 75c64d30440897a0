import { Role } from '@shared/enums/roles';
import { systemActor, type Actor } from './actor';
import type { Context, PublicContext } from './context';
import { scopedQuery } from './scope';

/** Lets a public call write to a company once it knows which. It is logged under `name`, and sees no rows. */
export function asVisitor(ctx: PublicContext, companyId: number, name: string): Context {
  return actingAs(ctx, { ...systemActor(companyId, name), role: Role.Contractor });
}

export function actingAs(ctx: PublicContext, actor: Actor): Context {
  return {
    ...ctx,
    actor,
    companyId: actor.companyId,
    from: (table) => scopedQuery(ctx.db, actor, ctx.today, table),
    audit: (note) => ctx.audit({ by: actor, ...note }),
  };
}
