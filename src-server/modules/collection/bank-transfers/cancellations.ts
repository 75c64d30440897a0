import { sql } from 'kysely';
import { unique } from '@shared/kit/collections';
import { addDays, type IsoDate } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import type { Row } from '@server/db/schema';
import { unmatched } from '@server/modules/billing/ledger/bank-line-state';
import { reverseLine } from './matching/post-line';
import { accountsAgree, isSameSender, referencesAgree, senderKeyOf } from './same-line';

/** How far back a notice reaches beyond its own dates. Last month's transfer may look just the same. */
const DAYS_BACK = 7;

type Line = Row<'bank_lines'>;

export interface Cancellations {
  /** The money taken back, each on its notice's date. */
  applied: { on: IsoDate; amount: number }[];
  /** Transfers of which a waiting notice takes back one, without saying which. */
  suspects: number[];
}

/** The transfers that a notice could be taking back, the likeliest first. */
async function candidatesFor(ctx: Context, notice: Line): Promise<Line[]> {
  const lines = await ctx
    .from('bank_lines')
    .selectAll()
    .where('is_cancellation', '=', false)
    .where('amount', '=', notice.amount)
    .where((eb) =>
      eb.or([
        eb('booked_on', '=', notice.value_on),
        eb.between('booked_on', addDays(notice.booked_on, -DAYS_BACK), notice.booked_on),
      ]),
    )
    .where(sql<boolean>`not exists (select from bank_lines other where other.cancels_id = bank_lines.id)`)
    // A deposit cannot have left the balance that its cancellation leaves.
    .orderBy(sql`coalesce(balance_after = ${notice.balance_after}, false)`)
    // Of two alike, the one that has paid nothing goes.
    .orderBy(unmatched, 'desc')
    .orderBy('booked_on', 'desc')
    .orderBy('id', 'desc')
    .execute();
  const sender = senderKeyOf(notice.payer_name);
  return lines.filter(
    (line) =>
      accountsAgree(line.account, notice.account) &&
      (sender === '' || isSameSender(senderKeyOf(line.payer_name), sender)),
  );
}

function originalAmong(candidates: readonly Line[], notice: Line): Line | undefined {
  const numbered = (line: Line): boolean | null => referencesAgree(line.reference, notice.reference);
  const likeliest = [
    (line: Line) => numbered(line) === true,
    (line: Line) => line.booked_on === notice.value_on,
    (line: Line) => line.booked_on === notice.booked_on,
    // A statement numbers a cancellation as a row of its own, and its balance vouches for what came before.
    (line: Line) => numbered(line) === null || notice.balance_after !== null,
  ]
    .map((fits) => candidates.filter(fits))
    .find(({ length }) => length > 0);
  const senders = unique(likeliest?.map(({ payer_name }) => senderKeyOf(payer_name)) ?? []);
  return senders.length === 1 || senderKeyOf(notice.payer_name) !== '' ? likeliest?.[0] : undefined;
}

/** Pairs each notice that waits with the transfer that it takes back, whichever came first. */
export async function applyCancellations(ctx: Context): Promise<Cancellations> {
  const notices = await ctx
    .from('bank_lines')
    .selectAll()
    .where('is_cancellation', '=', true)
    .where('was_cleared', '=', sql.lit(false))
    .where('set_aside_reason', 'is', null)
    .orderBy('id')
    .execute();

  const result: Cancellations = { applied: [], suspects: [] };
  for (const notice of notices) {
    const candidates = await candidatesFor(ctx, notice);
    const original = originalAmong(candidates, notice);
    if (!original) {
      result.suspects.push(...candidates.map(({ id }) => id));
      continue;
    }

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
    result.applied.push({ on: notice.booked_on, amount: -notice.amount });
  }
  return result;
}
