import { sql } from 'kysely';
import * as api from '@shared/api/collection/mailing';
import { MailState } from '@shared/enums/mailing';
import { implement } from '@server/core/use-case';
import { mailState } from './mail-state';

/** A mail or an SMS can fail after the print run, when nobody would look there again. */
export const getUndelivered = implement(api.getUndelivered, async (ctx) => {
  const failed = ctx
    .from('outbox')
    .innerJoin('invoice_notices', 'message_id', 'outbox.id')
    .select('invoice_id')
    .where('status', '=', sql.lit('failed'));
  const data = await ctx
    .from('invoices')
    .select(['month', sql<number>`count(*)`.as('count')])
    .where('id', 'in', failed)
    .where(mailState(ctx), '=', MailState.toPrint)
    .groupBy('month')
    .orderBy('month')
    .execute();
  return { data };
});
