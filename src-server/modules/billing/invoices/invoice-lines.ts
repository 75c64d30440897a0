import type { InvoiceLine } from '@shared/api/billing/invoice-parts';
import { isAnyOf } from '@server/db/bulk';
import type { InvoiceId } from '@server/db/known';
import type { Db } from '@server/db/schema';

/** Loads the lines of some invoices, and returns the way to get each's, in order. */
export async function loadLines(
  db: Db,
  invoiceIds: readonly InvoiceId[],
): Promise<(invoiceId: InvoiceId) => InvoiceLine[]> {
  const rows = await db
    .selectFrom('invoice_lines')
    .selectAll()
    .where(isAnyOf('invoice_id', invoiceIds))
    .orderBy('invoice_id')
    .orderBy('line_no')
    .execute();
  const lines = new Map(invoiceIds.map((id): [number, InvoiceLine[]] => [id, []]));
  for (const { company_id, invoice_id, line_no, ...line } of rows) lines.get(invoice_id)?.push(line);
  return (invoiceId) => lines.get(invoiceId) ?? [];
}
