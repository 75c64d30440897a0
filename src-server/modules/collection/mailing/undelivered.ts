import { sql } from 'kysely';
import * as api from '@shared/api/collection/mailing';
import { ChargeStatus } from '@shared/enums/card';
import { MailState } from '@shared/enums/mailing';
import { implement } from '@server/core/use-case';
import { mailState } from './mail-state';

/** A mail, an SMS or a saved card can fail after the print run, when nobody would look there again. */
export const getUndelivered = implement(api.getUndelivered, async (ctx) => {
  const failed = ctx
    .from('outbox')
    .innerJoin('invoice_notices', 'message_id', 'outbox.id')
    .select('invoice_id')
    .where('status', '=', sql.lit('failed'))
    .unionAll(
      ctx
        .from('card_charges')
        .innerJoin('open_items', 'entry_id', 'debt_id')
        .select('invoice_id')
        .where('status', '=', sql.lit(ChargeStatus.failed)),
    );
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
