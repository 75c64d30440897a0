import type { BankLine } from '@shared/api/collection/bank-transfers';
import { sum } from '@shared/kit/collections';
import { EntryKind, PaymentType } from '@shared/enums/billing';
import { earlier } from '@shared/japanese/calendar';
import { formatYen } from '@shared/japanese/format';
import type { Context } from '@server/core/context';
import { invalid } from '@server/core/refusal';
import type { PayerId } from '@server/db/known';
import { loadBook } from '@server/modules/billing/ledger/book-store';
import { commitEntry } from '@server/modules/billing/ledger/commit-entry';
import { stands } from '@server/modules/billing/ledger/bank-line-state';

interface Share {
  payer_id: PayerId;
  debt_id: number | null;
  amount: number;
  fee: number | null;
}

/** Makes a payment of each part that has an amount, and returns them. */
export async function postLine(
  ctx: Context,
  line: BankLine,
  parts: readonly Share[],
  automatic: boolean,
): Promise<{ payer_id: PayerId; payment_id: number }[]> {
  const payments = [];
  for (const [index, { payer_id, debt_id, amount, fee }] of parts.entries()) {
    if (amount === 0) continue;
    const book = await loadBook(ctx, payer_id);
    const debt = debt_id === null ? null : book.entry(debt_id);
    const payment = book.post({
      kind: EntryKind.payment,
      amount: -amount,
      entry_on: earlier(line.booked_on, ctx.today),
      invoice_id: debt?.invoice_id ?? null,
      debt_id,
      method: PaymentType.transfer,
      note: line.payer_name || null,
    });
    if (fee) {
      if (debt?.remaining !== fee)
        throw invalid(
          `parts.${index}.fee`,
          `手数料にできるのは、請求の残りの${formatYen(debt?.remaining ?? 0)}ちょうどです`,
        );
      book.bearFee(debt, payment);
    }
    const { data } = await commitEntry(ctx, book, payment);
    await ctx.db
      .insertInto('bank_matches')
      .values({ company_id: ctx.companyId, line_id: line.id, payer_id, payment_id: data.id, automatic })
      .execute();
    payments.push({ payer_id, payment_id: data.id });
  }
  if (sum(parts, ({ amount }) => amount) === line.unmatched)
    await ctx.db.updateTable('bank_lines').set({ was_cleared: true }).where('id', '=', line.id).execute();
  return payments;
}

/** Reverses every payment of a line that still stands, and says how many there were. */
export async function reverseLine(ctx: Context, lineId: number, note: string): Promise<number> {
  const matches = await ctx
    .from('bank_matches')
    .select(['payer_id', 'payment_id'])
    .where('line_id', '=', lineId)
    .where(stands('bank_matches.payment_id'))
    .orderBy('payment_id', 'desc')
    .execute();
  for (const { payer_id, payment_id } of matches) {
    const book = await loadBook(ctx, payer_id);
    await commitEntry(ctx, book, book.reverse(book.entry(payment_id), { entry_on: ctx.today, note }));
  }
  return matches.length;
}
