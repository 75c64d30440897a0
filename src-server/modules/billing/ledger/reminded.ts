import { sql } from 'kysely';
import type { IsoDate } from '@shared/japanese/calendar';
import { groupBy } from '@shared/kit/collections';
import { isAnyOf } from '@server/db/bulk';
import type { PayerId } from '@server/db/known';
import type { Db, Row } from '@server/db/schema';
import type { Earmark, Posting } from './book';

type Payment = Pick<Posting, 'amount' | 'entry_on'>;
type Asked = Pick<Row<'reminders'>, 'payer_id' | 'amount' | 'sent_on' | 'debt_keys'> & {
  instalment_on: IsoDate | null;
};

/**
 * The debts listed by the reminder that a payment answers. A reminder's slip names only its payer, and cash names
 * nothing, so it is the last one for that amount, or else the last one. An instalment's slip is of the same kind, so
 * a plan is a reminder for each of its amounts, and while it runs it takes what matches neither one nor
 * another debt.
 */
export async function loadReminded(
  db: Db,
  payerIds: readonly PayerId[],
): Promise<(payerId: PayerId, payment: Payment) => Earmark> {
  if (payerIds.length === 0) return () => ({});
  const { rows } = await sql<Asked>`
    select payer_id, amount, sent_on, debt_keys, null::date instalment_on, id
    from reminders where ${isAnyOf('payer_id', payerIds)}
    union all
    select payer_id, amount, made_on, debt_keys, due_on, id
    from instalment_plans, jsonb_to_recordset(instalments) instalment (amount bigint, due_on date)
    where ${isAnyOf('payer_id', payerIds)} and withdrawn_on is null
    order by sent_on desc, id desc`.execute(db);
  const byPayer = groupBy(rows, ({ payer_id }) => payer_id);
  return (payerId, { amount, entry_on }) => {
    const sent = byPayer.get(payerId)?.filter(({ sent_on }) => sent_on <= entry_on) ?? [];
    const exact = sent.find((reminder) => reminder.amount === -amount);
    const running = sent.find(({ instalment_on }) => instalment_on !== null && instalment_on >= entry_on);
    return { listed: (exact ?? running ?? sent[0])?.debt_keys, off_plan: !exact && running !== undefined };
  };
}
