import { sql } from 'kysely';
import { EntryKind } from '@shared/enums/billing';
import { instantInJapan } from '@shared/japanese/calendar';
import { present } from '@shared/kit/collections';
import type { Context } from '@server/core/context';
import type { PaperState } from '@server/db/tables/invoice-copies';
import type { InvoiceId } from '@server/db/known';
import type { Row } from '@server/db/schema';
import { conflict } from '@server/core/refusal';
import type { InvoiceDocument } from './invoice-document';
import { appliedTo, billedToOthers, earlierThan, loadPaperLinks } from './standings';
import { documentsWith } from './load-documents';

export interface Copy {
  document: InvoiceDocument;
  drawn_at: Date;
}

async function copyWith(
  ctx: Context,
  invoice: Row<'invoices'>,
  standing: PaperState,
  drawn_at: Date,
): Promise<Copy> {
  return { document: present((await documentsWith(ctx, [invoice], () => standing))[0]), drawn_at };
}

/** The invoice as it would have been drawn at the moment of its issue. */
export async function issuedCopy(ctx: Context, invoice: Row<'invoices'>): Promise<Copy> {
  const issue = await ctx
    .from('invoice_issues')
    .selectAll()
    .where('last_number', '>=', invoice.number)
    .orderBy('last_number')
    .limit(1)
    .executeTakeFirst();
  const plain = {
    wanted: invoice.payment_type,
    debit_on: null,
    debit_failure: null,
    card_on: null,
    card_failure: null,
    link: null,
    replaced_by_number: null,
    printed_on: invoice.issued_on,
  };
  if (!issue || issue.first_number > invoice.number) {
    // Dates in the ledger can be set back, so they cannot tell what was known then. It says so, and guesses nothing.
    const unknown = { applied: 0, earlier: [], by_others: 0, store: null, debit_day: null, card_site: null };
    const copy = await copyWith(
      ctx,
      invoice,
      { ...plain, ...unknown },
      instantInJapan(invoice.issued_on, '00:00'),
    );
    return { ...copy, document: { ...copy.document, unrecorded: true } };
  }

  const amounts = await ctx
    .from('invoices')
    .select([
      appliedTo(issue.last_allocation_id).as('applied'),
      billedToOthers(issue.last_number).as('by_others'),
    ])
    .where('id', '=', invoice.id)
    .executeTakeFirstOrThrow();
  const method = await ctx
    .from('issued_methods')
    .select(['wanted', 'debit_on', 'debit_failure', 'card_on'])
    .where('invoice_id', '=', invoice.id)
    .executeTakeFirst();
  const debts = await ctx.db
    .selectFrom('ledger_entries as entry')
    .leftJoin('invoices', 'invoices.id', 'entry.invoice_id')
    .select(['number', 'month', 'entry.due_on'])
    .select(
      sql<number>`entry.amount - (select coalesce(sum(amount), 0) from allocations
        where debit_id = entry.id and id <= ${issue.last_allocation_id})`.as('remaining'),
    )
    .where('entry.company_id', '=', ctx.companyId)
    .where('entry.payer_id', '=', invoice.payer_id)
    .where('entry.id', '<=', issue.last_entry_id)
    .where('kind', 'in', [EntryKind.opening, EntryKind.invoice])
    .orderBy('month', (order) => order.asc().nullsFirst())
    .orderBy('number')
    .orderBy('entry.id')
    .execute();
  const earlier = earlierThan(
    invoice,
    debts.filter(({ remaining }) => remaining > 0),
  );
  const moment = { at: issue.issued_at, on: invoice.issued_on, site: issue.settings.card_site };
  const link =
    amounts.applied < invoice.total ? (await loadPaperLinks(ctx, [invoice], moment))(invoice) : null;
  return copyWith(
    ctx,
    invoice,
    { ...plain, ...method, ...amounts, ...issue.settings, earlier, link },
    issue.issued_at,
  );
}

/** The first print file that came out with it. One that is known not to have come out does not count. */
export function firstPosted(ctx: Context, id: InvoiceId): Promise<Row<'posted_copies'> | undefined> {
  return ctx
    .from('posted_copies')
    .innerJoin('print_files', 'print_files.id', 'file_id')
    .selectAll('posted_copies')
    .where('invoice_id', '=', id)
    .where('fetched_at', 'is not', null)
    .orderBy('file_id')
    .limit(1)
    .executeTakeFirst();
}

export async function postedCopy(ctx: Context, invoice: Row<'invoices'>): Promise<Copy> {
  const posted = await firstPosted(ctx, invoice.id);
  if (!posted) throw conflict('この請求書には、印刷ファイルで出力したときの記録がありません。');
  return copyWith(ctx, invoice, posted.standing, posted.drawn_at);
}

/** What must be kept to draw a document again. */
export function standingIn(document: InvoiceDocument): PaperState {
  const { wanted, debit_on, debit_failure, debit_day, store } = document;
  const { card_site, card_on, card_failure, link } = document;
  const { printed_on, replaced_by_number, applied, earlier, by_others } = document;
  return {
    ...{ wanted, debit_on, debit_failure, debit_day, store },
    ...{ card_site, card_on, card_failure, link },
    ...{ printed_on, replaced_by_number, applied, earlier, by_others },
  };
}
