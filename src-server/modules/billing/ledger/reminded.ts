import { groupBy } from '@shared/kit/collections';
import { isAnyOf } from '@server/db/bulk';
import type { PayerId } from '@server/db/known';
import type { Db } from '@server/db/schema';
import type { Posting } from './book';

type Payment = Pick<Posting, 'amount' | 'entry_on'>;

/**
 * The debts listed by the reminder that a payment answers. A reminder's slip names only its payer, and cash names
 * nothing, so it is the last one for that amount, or else the last one.
 */
export async function loadReminded(
  db: Db,
  payerIds: readonly PayerId[],
): Promise<(payerId: PayerId, payment: Payment) => string[] | undefined> {
  const reminders =
    payerIds.length === 0
      ? []
      : await db
          .selectFrom('reminders')
          .select(['payer_id', 'amount', 'sent_on', 'debt_keys'])
          .where(isAnyOf('payer_id', payerIds))
          .orderBy('id', 'desc')
          .execute();
  const byPayer = groupBy(reminders, ({ payer_id }) => payer_id);
  return (payerId, { amount, entry_on }) => {
    const sent = byPayer.get(payerId)?.filter(({ sent_on }) => sent_on <= entry_on) ?? [];
    return (sent.find((reminder) => reminder.amount === -amount) ?? sent[0])?.debt_keys;
  };
}
