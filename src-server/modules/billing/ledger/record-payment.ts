import * as api from '@shared/api/billing/ledger';
import { EntryKind } from '@shared/enums/billing';
import { ApprovalKind } from '@shared/enums/approvals';
import { findPicked } from '@server/core/records';
import { invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import {
  describeMoney,
  isBackdatedCash,
  requireApproval,
} from '@server/modules/office/approvals/require-approval';
import { loadBook } from './book-store';
import { commitEntry } from './commit-entry';
import { askAboutDate } from './doubtful-date';
import { findPaidByBank } from './paid-by-bank';
import { loadReminded } from './reminded';

export const recordPayment = implement(
  api.recordPayment,
  async (ctx, { payer_id, invoice_id, paid_on, date_confirmed, amount, method, note, is_separate }) => {
    const payer = await findPicked(ctx, 'payers', payer_id, 'payer_id');
    if (paid_on > ctx.today) throw invalid('paid_on', '今日より後の日付は指定できません');

    const book = await loadBook(ctx, payer.id);
    const [paid] = (await findPaidByBank(ctx, [{ payer_id: payer.id, paid_on, amount, method }])).values();
    if (paid && !is_separate) throw invalid('is_separate', `${paid}。別の入金のときだけ登録してください`);

    const named = invoice_id === null ? undefined : book.entryOfInvoice(invoice_id);
    if (invoice_id !== null) {
      if (!named) throw invalid('invoice_id', 'この請求先の請求書を選択してください');
      if (book.standingAmount(named) <= 0)
        throw invalid('invoice_id', '取消済みの請求書や返還請求書には入金できません');
    }
    const invoiceId = named?.invoice_id ?? null;
    if (!date_confirmed) await askAboutDate(ctx, paid_on, payer, invoiceId);
    if (isBackdatedCash(ctx, method, paid_on))
      await requireApproval(ctx, {
        kind: ApprovalKind.backdatedCash,
        payer_id: payer.id,
        amount,
        detail: describeMoney(paid_on, method, note),
      });
    const posting = {
      kind: EntryKind.payment,
      amount: -amount,
      entry_on: paid_on,
      invoice_id: invoiceId,
      method,
      note,
    };
    const reminded = await loadReminded(ctx.db, [payer.id]);
    const payment = book.post({ ...posting, ...reminded(payer.id, posting) });
    return commitEntry(ctx, book, payment);
  },
);
