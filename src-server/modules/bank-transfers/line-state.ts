// A line's state is never stored, so reversing its payment anywhere frees it. Each is for a row of `bank_lines`.
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import type { BankLine } from '@shared/api/bank-transfers';
import { BankLineState } from '@shared/enums/bank-transfers';
import type { Context } from '../../core/context';
import { notFound } from '../../core/refusal';
import { isAnyOf } from '../../db/bulk';
import { isReversed } from '../receivables/undone';

/** `paymentId` is a column. */
export function stands(paymentId: string): RawBuilder<SqlBool> {
  return sql`not ${isReversed(paymentId)}`;
}

export const unmatched = sql<number>`bank_lines.amount + (
  select coalesce(sum(payment.amount), 0) from bank_matches join ledger_entries payment on payment.id = payment_id
  where line_id = bank_lines.id and ${stands('payment.id')})`;

export const state = sql<BankLineState>`case
  when bank_lines.cancels_id is not null or exists (select from bank_lines notice where notice.cancels_id = bank_lines.id)
    then ${sql.lit(BankLineState.cancelled)}
  when ${unmatched} = 0 then ${sql.lit(BankLineState.matched)}
  when bank_lines.set_aside_reason is not null then ${sql.lit(BankLineState.setAside)}
  else ${sql.lit(BankLineState.waiting)} end`;

/** Starts from lines never cleared and from reversals, which stay few while lines pile up for years. */
export function mayBeWaiting({ companyId }: Context): RawBuilder<SqlBool> {
  return sql`bank_lines.id in (
    select id from bank_lines where company_id = ${companyId} and not was_cleared
    union select line_id from ledger_entries join bank_matches on payment_id = reverses_id where reverses_id is not null)`;
}

export type Line = BankLine & { file_id: number };

export function loadLines(ctx: Context, ids: readonly number[]): Promise<Line[]> {
  return ctx
    .from('bank_lines')
    .innerJoin('payment_files', 'payment_files.id', 'bank_lines.file_id')
    .select([
      'bank_lines.id',
      'file_id',
      'booked_on',
      'amount',
      'payer_name',
      'memo',
      'is_cancellation',
      'set_aside_reason',
    ])
    .select(['payment_files.name as file_name', state.as('state'), unmatched.as('unmatched')])
    .where(isAnyOf('bank_lines.id', ids))
    .orderBy('booked_on')
    .orderBy('bank_lines.id')
    .execute();
}

export async function findLine(ctx: Context, id: number): Promise<Line> {
  const [line] = await loadLines(ctx, [id]);
  if (!line) throw notFound();
  return line;
}
