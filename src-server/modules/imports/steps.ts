import { setImmediate } from 'node:timers/promises';
import { chunks } from '@shared/kit/collections';
import type { Context } from '../../core/context';
import type { Table } from '../../db/schema';
import { expectRows, STALE_BY } from '../../db/statistics';

const STEP = 2_000;

/** Works through many items, with progress, and lets the server answer others between steps. */
export async function inSteps<T>(
  ctx: Context,
  label: string,
  items: readonly T[],
  work: (step: T[]) => void | Promise<void>,
): Promise<void> {
  let done = 0;
  for (const step of chunks(items, STEP)) {
    await work(step);
    done += step.length;
    ctx.progress({ done, total: items.length, label });
    await setImmediate();
  }
}

/** As `inSteps`, for work that fills tables. Their statistics are renewed as they grow. */
export async function writeInSteps<T>(
  ctx: Context,
  label: string,
  tables: readonly Table[],
  items: readonly T[],
  write: (step: T[]) => Promise<void>,
): Promise<void> {
  const large = items.length >= STEP;
  // A short first step, so that the planner has seen some rows before the long ones.
  const first = large ? items.slice(0, STEP / 10) : [];
  let written = 0;
  async function writeStep(step: T[]): Promise<void> {
    await write(step);
    written += step.length;
    if (large) await expectRows(ctx.db, tables, written / (written < items.length ? STALE_BY : 2));
  }
  if (large) await writeStep(first);
  await inSteps(ctx, label, items.slice(first.length), writeStep);
}
