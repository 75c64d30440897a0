import type { Context } from '@server/core/context';
import type { Book, Entry } from './book';
import { saveBooks } from './book-store';

/** The end of every entry made by hand: store it, log it under its user, and answer with the balance. */
export async function commitEntry(
  ctx: Context,
  book: Book,
  entry: Entry,
): Promise<{ data: { id: number; balance: number } }> {
  await saveBooks(ctx, [book]);
  const contract = await ctx.db
    .selectFrom('payers')
    .innerJoin('contracts', 'contracts.id', 'payers.contract_id')
    .select('user_id')
    .where('payers.id', '=', book.payerId)
    .executeTakeFirst();

  const { id, remaining, note, ...after } = entry;
  ctx.audit({ subject: { table: 'ledger_entries', id }, personId: contract?.user_id, after, reason: note });
  return { data: { id, balance: book.balance } };
}
