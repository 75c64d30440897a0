import * as api from '@shared/api/billing/invoices';
import type { InvoiceLine } from '@shared/api/billing/invoice-parts';
import { present, unique } from '@shared/kit/collections';
import { formatInvoiceNumber } from '@shared/japanese/format';
import type { Context } from '@server/core/context';
import { find } from '@server/core/records';
import { conflict, invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { isAnyOf } from '@server/db/bulk';
import type { PayerId, PersonId } from '@server/db/known';
import { profileInUse } from '@server/modules/office/company/billing-terms';
import { mainPayerId } from '@server/core/payer-sql';
import type { Row } from '@server/db/schema';
import { loadBook, saveBooks } from '../ledger/book-store';
import { carryChargeOver } from '../ledger/card-state';
import { carryDebitsOver } from '../ledger/debit-state';
import { loadAddressees } from '../payers/addressees';
import { issueInvoices, issueOf } from './issue-invoices';
import { handMonthsOver } from './main-payers';
import { billedLines } from '../charges/billed-queries';
import { keepAsIssued } from './keep-as-issued';

/** The replacement has today's addressee and issuer, and the void invoice's lines and tax, to the yen. */
export const reissueInvoice = implement(
  api.reissueInvoice,
  async (ctx, { id, to_current_payer, keep_due_date, reason }) => {
    const voided = await find(ctx, 'invoices', id);
    const replacement = await ctx
      .from('invoices')
      .select('number')
      .where('replaces_id', '=', voided.id)
      .executeTakeFirst();
    if (replacement)
      throw conflict(
        `この請求書は取消済みです。再発行した請求書は ${formatInvoiceNumber(replacement.number)} です。`,
      );

    const lines = await ctx
      .from('invoice_lines')
      .selectAll()
      .where('invoice_id', '=', voided.id)
      .orderBy('line_no')
      .execute();
    const contracts = await contractsOn(ctx, lines);
    if (to_current_payer && lines.some(({ part }) => part === 'share'))
      throw invalid(
        'to_current_payer',
        '負担として請求した分は付け替えられません。契約の負担を訂正すると、次の締めで調整されます',
      );
    const [payerId, ...others] = to_current_payer
      ? unique(contracts.map(({ payer_id }) => payer_id))
      : [voided.payer_id];
    if (others.length > 0)
      throw invalid(
        'to_current_payer',
        '現在の請求先が契約ごとに異なるため、1通の請求書には付け替えられません',
      );
    if (payerId !== voided.payer_id && (await isBilledAnew(ctx, voided, present(payerId))))
      throw invalid(
        'to_current_payer',
        'この精算の分は、すでに現在の請求先に請求しています。元の請求先には、締めで返還されます',
      );
    const { paperless, due_months, due_day, ...addressee } = present(
      (await loadAddressees(ctx.db, [present(payerId)]))[0],
    );

    const issue = {
      ...issueOf(ctx, await profileInUse(ctx), voided.month, voided),
      ...((keep_due_date ?? voided.due_on < ctx.today) && { due_on: voided.due_on }),
      replaces_id: voided.id,
      reissue_reason: reason,
      settles_id: voided.settles_id,
      open_from: voided.open_from,
    };
    const [issued] = await issueInvoices(ctx, issue, [
      { addressee, due_rule: { due_months, due_day }, lines, taxes: voided.taxes, total: voided.total },
    ]);
    const posting = present(issued);

    const book = await loadBook(ctx, voided.payer_id);
    const entry = present(book.entryOfInvoice(voided.id));
    const occasion = { entry_on: ctx.today, note: reason };
    if (payerId === voided.payer_id) {
      book.replace(entry, posting, occasion);
    } else {
      const otherBook = await loadBook(ctx, posting.payer_id);
      book.replaceIn(otherBook, entry, posting, occasion);
      await saveBooks(ctx, [otherBook]);
      await handMonthsOver(ctx, lines, posting.payer_id);
    }
    await saveBooks(ctx, [book]);
    await carryDebitsOver(ctx.db, entry.id, posting.invoice_id);
    await carryChargeOver(ctx.db, voided.id, posting.invoice_id);
    await keepAsIssued(ctx, 1);

    ctx.audit({
      subject: { table: 'invoices', id },
      personId: contracts.length === 1 ? contracts[0]?.user_id : undefined,
      before: {
        invoice_id: id,
        recipient_name: voided.recipient_name,
        recipient_address: voided.recipient_address,
      },
      after: {
        invoice_id: posting.invoice_id,
        recipient_name: addressee.recipient_name,
        recipient_address: addressee.recipient_address,
      },
      reason,
    });
    return { data: { id: posting.invoice_id } };
  },
  { holds: ['billing', 'books'] },
);

function contractsOn(
  ctx: Context,
  lines: readonly InvoiceLine[],
): Promise<{ user_id: PersonId; payer_id: PayerId }[]> {
  return ctx
    .from('contracts')
    .select(['user_id', mainPayerId.as('payer_id')])
    .where(isAnyOf('id', unique(lines.map(({ contract_id }) => contract_id))))
    .execute();
}

/** When a settled month's main payer is replaced, the close or another settlement bills the new one for all of it. */
async function isBilledAnew(
  { db }: Context,
  { id, settles_id }: Row<'invoices'>,
  payerId: PayerId,
): Promise<boolean> {
  if (settles_id === null) return false;
  const line = await billedLines(db, [settles_id])
    .where('invoices.payer_id', '=', payerId)
    .where('part', 'is', null)
    .where('adjustment', 'is', null)
    .where(
      'invoice_lines.month',
      'in',
      db
        .selectFrom('invoice_lines')
        .select('month')
        .where('invoice_id', '=', id)
        .where('adjustment', 'is', null),
    )
    .executeTakeFirst();
  return line !== undefined;
}
