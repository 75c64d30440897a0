import { SystemStatus } from '@shared/enums/office';
import { chunks } from '@shared/kit/collections';
import { ChargeStatus } from '@shared/enums/card';
import { systemActor } from '@server/core/actor';
import { actingAs } from '@server/core/as-visitor';
import type { Context, PublicContext } from '@server/core/context';
import { after, DAY_MS, HOUR_MS } from '@server/core/durations';
import type { Job } from '@server/core/job';
import { hold } from '@server/core/locks';
import { takesCards } from '@server/modules/office/company/served-site';
import { isDaytime } from '@server/modules/office/outbox/deliveries';
import { beforeRestore } from '@server/modules/office/outbox/holds';
import {
  addCharges,
  announce,
  announceAgain,
  endUnwanted,
  needingNewDay,
  unannounced,
} from './announce-charges';
import { asCardService } from './card-service';
import { chargeCard, dueCharges } from './charge-card';

const BATCH = 500;
/** A charge takes four calls, so this stays far below Stripe's 100 a second. */
const AT_ONCE = 6;
/** By then Stripe is taken to be down, and the rest wait for the next run. */
const MOST_FAILURES = 12;

/** Announces each invoice that a saved card covers, and charges it on its day. */
export const chargeSavedCards: Job = {
  name: 'charge-saved-cards',
  title: 'カードの自動決済',
  cron: '5 * * * *',
  overdueAfterMs: 6 * HOUR_MS,
  transaction: 'none',
  async run(task, stopping) {
    // By day, so that the news of a decline goes at once.
    if (!isDaytime(task.now)) return;
    // The office has a day to enter the payments that a backup lacked.
    const justRestored = (await beforeRestore(task.db))(after(task.now, -DAY_MS));
    for (const companyId of await companiesWithCards(task)) {
      const ctx = actingAs(task, systemActor(companyId, 'カード決済'));
      await announceAll(ctx, stopping);
      if (!justRestored) await chargeAll(ctx, stopping);
    }
  },
};

async function companiesWithCards(task: PublicContext): Promise<number[]> {
  const { app, db } = task;
  if (!app.settings.demo && !app.settings.stripe) return [];
  const companies = await db
    .selectFrom('companies')
    .select('id')
    .where('system_status', '=', SystemStatus.running)
    .where((eb) =>
      eb.or([
        eb('id', 'in', db.selectFrom('saved_cards').select('company_id').where('status', '=', 'active')),
        eb(
          'id',
          'in',
          db.selectFrom('card_charges').select('company_id').where('status', '=', ChargeStatus.announced),
        ),
      ]),
    )
    .execute();
  const ids = [];
  for (const { id } of companies) if (await takesCards(task, id)) ids.push(id);
  return ids;
}

async function announceAll(ctx: Context, stopping: AbortSignal): Promise<void> {
  const task = { name: 'cardCharges.announce', title: 'カード決済の予定を通知' };
  const step = (work: (held: Context) => Promise<void>): Promise<void> =>
    asCardService(ctx.app, ctx.companyId, task, async (held) => {
      await hold(held, 'checkouts');
      if (!stopping.aborted) await work(held);
    });
  await step(endUnwanted);
  for (const ids of chunks(await needingNewDay(ctx), BATCH)) await step((held) => announceAgain(held, ids));
  for (const ids of chunks(await unannounced(ctx), BATCH))
    await step(async (held) => announce(held, await addCharges(held, ids)));
}

async function chargeAll(ctx: Context, stopping: AbortSignal): Promise<void> {
  const queue = (await dueCharges(ctx)).values();
  const failures: unknown[] = [];
  async function work(): Promise<void> {
    for (const due of queue) {
      if (stopping.aborted || failures.length >= MOST_FAILURES || !isDaytime(ctx.app.clock())) return;
      await chargeCard(ctx, due).catch((error: unknown) => failures.push(error));
    }
  }
  // The demo's history must come out the same each time.
  await Promise.all(Array.from({ length: ctx.app.settings.demo ? 1 : AT_ONCE }, work));
  if (failures.length > 0) throw failures[0];
}
