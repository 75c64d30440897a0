import { systemActor } from '@server/core/actor';
import type { App } from '@server/core/app';
import { runAs } from '@server/core/as-visitor';
import type { Context } from '@server/core/context';
import type { Task } from '@server/core/run';

/** One transaction of work that no person asked for, logged as カード決済. */
export function asCardService<T>(
  app: App,
  companyId: number,
  task: Task,
  work: (ctx: Context) => Promise<T>,
): Promise<T> {
  return runAs(app, systemActor(companyId, 'カード決済'), task, work);
}
