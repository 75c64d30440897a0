import { sql, type SqlBool } from 'kysely';
import type { Context } from '@server/core/context';
import type { PayerId } from '@server/db/known';
import type { Row } from '@server/db/schema';
import { isReplaced } from '../ledger/undone';

/** A payer's invoices that are not void, oldest first. */
export function standingInvoices(ctx: Context, payerId: PayerId): Promise<Row<'invoices'>[]> {
  return ctx
    .from('invoices')
    .selectAll()
    .where('payer_id', '=', payerId)
    .where(sql<SqlBool>`not ${isReplaced()}`)
    .orderBy('month')
    .orderBy('number')
    .execute();
}
