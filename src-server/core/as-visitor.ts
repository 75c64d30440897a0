import { Role } from '@shared/enums/roles';
import { systemActor, type Actor } from './actor';
import type { App } from './app';
import type { Context, PublicContext } from './context';
import { runTask, type Task } from './run';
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

/** One transaction of longer work, logged under this actor. */
export function runAs<T>(
  app: App,
  actor: Actor,
  { name, title }: Task,
  work: (ctx: Context) => Promise<T>,
): Promise<T> {
  return runTask(app, { name, title }, (ctx) => work(actingAs(ctx, actor)));
}
