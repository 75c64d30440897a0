import { sql } from 'kysely';
import { present } from '@shared/kit/collections';
import { MINUTE_MS } from '@server/core/durations';
import type { Job } from '@server/core/job';
import { vaultOf } from '../gateway';
import { followSetup } from './follow-setup';

/** Finds cards whose webhook was lost, and has Stripe forget those that were replaced, removed or left with no holder. */
export const watchSavedCards: Job = {
  name: 'watch-saved-cards',
  title: '登録カードの照合',
  cron: '*/10 * * * *',
  overdueAfterMs: 60 * MINUTE_MS,
  transaction: 'none',
  async run({ app, db, now }, stopping) {
    const { settings } = app;
    if (!settings.demo && !settings.stripe) return;
    await db
      .updateTable('saved_cards')
      .set({ status: 'ended', ended_at: now })
      .where('status', '=', 'active')
      .where(sql<boolean>`exists (select from accounts where id = account_id and person_id is null)`)
      .execute();
    const unfinished = await db
      .selectFrom('saved_cards')
      .select(['id', 'status', 'session_id', 'payment_method'])
      .where(sql<boolean>`status = 'pending' or status = 'ended' and payment_method is not null`)
      .execute();

    const failures: unknown[] = [];
    for (const { id, status, session_id, payment_method } of unfinished) {
      if (stopping.aborted) break;
      try {
        if (status === 'pending') await followSetup(app, session_id);
        else {
          await vaultOf(settings).forget(present(payment_method));
          await db.updateTable('saved_cards').set({ payment_method: null }).where('id', '=', id).execute();
        }
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
  },
};
