import * as api from '@shared/api/ledger';
import { find } from '../../core/records';
import { conflict } from '../../core/refusal';
import { implement } from '../../core/use-case';
import { loadBook } from './book-store';
import { commitEntry } from './commit-entry';

export const writeOff = implement(
  api.writeOff,
  async (ctx, { id, reason }) => {
    const book = await loadBook(ctx, (await find(ctx, 'ledger_entries', id)).payer_id);
    const debt = book.entry(id);
    if (debt.remaining <= 0) throw conflict('未入金の残りがないため、貸倒にできません。');
    return commitEntry(ctx, book, book.writeOff(debt, { entry_on: ctx.today, note: reason }));
  },
  { books: true },
);
