import { sql } from 'kysely';
import { chunks } from '@shared/kit/collections';
import { PaymentType } from '@shared/enums/billing';
import type { Context } from '@server/core/context';
import { conflict } from '@server/core/refusal';
import { inTransaction } from '@server/core/transaction';
import { insertMany, isAnyOf } from '@server/db/bulk';
import type { InvoiceId } from '@server/db/known';
import type { NewRow, Row } from '@server/db/schema';
import type { InvoiceDocument } from '@server/modules/billing/invoices/documents/invoice-document';
import { loadInvoiceDocuments } from '@server/modules/billing/invoices/documents/load-documents';
import { standingIn } from '@server/modules/billing/invoices/documents/copies';
import { stopReason } from './mail-state';

const BATCH = 25;

type File = Row<'print_files'>;

export const taken = (): Error => conflict('このファイルは、ほかの画面ですでに出力されています。');

/** Gives a file's invoices to `output`, which returns the sheets that they took. Once all have gone, it counts as fetched. */
export async function* takeFile<Chunk>(
  ctx: Context,
  file: File,
  claim: string | null,
  output: (invoices: AsyncGenerator<InvoiceDocument>) => AsyncGenerator<Chunk, number | null>,
): AsyncGenerator<Chunk> {
  const drawn: Drawn = { stopped: [], withSlips: [], debited: [], sheets: 0, copies: [] };
  async function* noted(): AsyncGenerator<InvoiceDocument> {
    for await (const invoice of documentsOf(ctx, file, drawn.stopped)) {
      drawn.copies.push({
        company_id: ctx.companyId,
        file_id: file.id,
        invoice_id: invoice.id,
        drawn_at: ctx.now,
        standing: standingIn(invoice),
      });
      if (invoice.slip) drawn.withSlips.push(invoice.id);
      // A card that fails leaves its paper as wrong as a debit that is not made.
      if (invoice.pay_by === PaymentType.debit || invoice.pay_by === PaymentType.card)
        drawn.debited.push(invoice.id);
      yield invoice;
    }
  }
  const sheets = yield* output(noted());
  // A download that breaks off never gets here, and leaves the file as it was.
  await recordFetch(ctx, file, claim, { ...drawn, sheets: drawn.copies.length === 0 ? 0 : sheets });
}

/** Adds those that may not be posted now to `stopped`. */
async function* documentsOf(ctx: Context, file: File, stopped: InvoiceId[]): AsyncGenerator<InvoiceDocument> {
  const items = await ctx
    .from('print_items')
    .select('position')
    .where('file_id', '=', file.id)
    .where('skipped', '=', false)
    // A further run has posted it since, and a second slip could be paid twice.
    .where('outdated', '=', false)
    .orderBy('position')
    .execute();

  for (const batch of chunks(items, BATCH)) {
    // One moment for each batch, so that an amount and its slip agree. It is over before anything is drawn.
    const loaded = await inTransaction(ctx.db, { snapshot: true }, async (db) => {
      const rows = await db
        .selectFrom('print_items')
        .innerJoin('invoices', 'invoices.id', 'invoice_id')
        .selectAll('invoices')
        .select(stopReason.as('stop'))
        .where('file_id', '=', file.id)
        .where(
          isAnyOf(
            'position',
            batch.map(({ position }) => position),
          ),
        )
        .orderBy('position')
        .execute();
      return {
        stopped: rows.filter(({ stop }) => stop !== null).map(({ id }) => id),
        documents: await loadInvoiceDocuments(
          { ...ctx, db },
          rows.filter(({ stop }) => stop === null),
        ),
      };
    });
    stopped.push(...loaded.stopped);
    yield* loaded.documents;
  }
}

interface Drawn {
  stopped: InvoiceId[];
  withSlips: InvoiceId[];
  debited: InvoiceId[];
  sheets: number | null;
  copies: NewRow<'posted_copies'>[];
}

/** Only the first fetch gives stopped invoices up to a later run. After it, they are on paper somewhere. */
function recordFetch(
  ctx: Context,
  drawn: File,
  claim: string | null,
  { stopped, withSlips, debited, sheets, copies }: Drawn,
): Promise<void> {
  const { id } = drawn;
  return inTransaction(ctx.db, {}, async (db) => {
    const file = db.updateTable('print_files').where('id', '=', id);
    const { fetch_count, house_batch } = await file
      .set({
        fetch_count: sql`fetch_count + 1`,
        fetched_at: ctx.app.clock(),
        claim: sql`case when fetch_count = 0 then ${claim} end`,
      })
      .returning(['fetch_count', 'house_batch'])
      .executeTakeFirstOrThrow();
    // Someone else finished first. This breaks the download off, so that only one of them has the file.
    if (claim !== null && (fetch_count > 1 || house_batch !== null)) throw taken();
    await db
      .updateTable('print_items')
      .set({
        had_slip: sql`had_slip or ${isAnyOf('invoice_id', withSlips)}`,
        promised_debit: sql`promised_debit or ${isAnyOf('invoice_id', debited)}`,
      })
      .where('file_id', '=', id)
      .where(isAnyOf('invoice_id', [...withSlips, ...debited]))
      .execute();
    if (fetch_count > 1) return;
    // Any that it has are of an attempt that did not come out.
    await db.deleteFrom('posted_copies').where('file_id', '=', id).execute();
    await insertMany(db, 'posted_copies', copies);

    await db
      .updateTable('print_items')
      .set({ skipped: true })
      .where('file_id', '=', id)
      .where(isAnyOf('invoice_id', stopped))
      .execute();
    const printed = sql`from print_items where file_id = ${id} and not skipped`;
    await file
      .set({
        sheet_count: sheets,
        invoice_count: sql`(select count(*) ${printed})`,
        envelope_count: sql`(select count(distinct envelope) ${printed})`,
      })
      .execute();
  });
}
