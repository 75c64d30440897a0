import { sql } from 'kysely';
import { addDays } from '@shared/japanese/calendar';
import type { Context } from '../../core/context';
import { unmatched } from './line-state';
import { reverseLine } from './post-line';

/** How far back a notice reaches by its 照会番号 alone. Last month's transfer may look just the same. */
const DAYS_BY_REFERENCE = 7;

/** Pairs each notice that waits with the transfer that it takes back, whichever came first. Returns those transfers. */
export async function applyCancellations(ctx: Context): Promise<number[]> {
  const notices = await ctx
    .from('bank_lines')
    .selectAll()
    .where('is_cancellation', '=', true)
    .where('was_cleared', '=', sql.lit(false))
    .where('set_aside_reason', 'is', null)
    .orderBy('id')
    .execute();

  const cancelled: number[] = [];
  for (const notice of notices) {
    const sameReference = sql<boolean>`coalesce(reference = ${notice.reference}, false)`;
    const original = await ctx
      .from('bank_lines')
      .select('id')
      .where('is_cancellation', '=', false)
      .where('amount', '=', notice.amount)
      .where('name_key', '=', notice.name_key)
      .where(sql<boolean>`coalesce(account = ${notice.account}, true)`)
      .where((eb) =>
        eb.or([
          eb('booked_on', 'in', [notice.booked_on, notice.value_on]),
          eb.and([
            eb.between('booked_on', addDays(notice.booked_on, -DAYS_BY_REFERENCE), notice.booked_on),
            sameReference,
          ]),
        ]),
      )
      .where(sql<boolean>`not exists (select from bank_lines other where other.cancels_id = bank_lines.id)`)
      .orderBy(sameReference, 'desc')
      // Of two alike, the one that has paid nothing goes.
      .orderBy(unmatched, 'desc')
      .orderBy('id', 'desc')
      .executeTakeFirst();
    if (!original) continue;

    await reverseLine(ctx, original.id, '銀行からの取消通知');
    await ctx.db
      .updateTable('bank_lines')
      .set({ cancels_id: original.id })
      .where('id', '=', notice.id)
      .execute();
    await ctx.db
      .updateTable('bank_lines')
      .set({ was_cleared: true })
      .where('id', 'in', [notice.id, original.id])
      .execute();
    cancelled.push(original.id);
  }
  return cancelled;
}
