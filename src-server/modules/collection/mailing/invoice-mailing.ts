import * as api from '@shared/api/collection/mailing';
import { equalTo } from '@server/core/list';
import { notFound } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { mailState } from './mail-state';

export const getInvoiceMailing = implement(api.getInvoiceMailing, async (ctx, input) => {
  const { id, ...invoice } = await ctx
    .from('invoices')
    .select(['id', 'month', mailState(ctx).as('state')])
    .where(equalTo({ id: input.id }))
    .executeTakeFirstOrThrow(notFound);
  const file = await ctx
    .from('print_items')
    .innerJoin('print_files', 'print_files.id', 'file_id')
    .select(['number', 'fetched_at', 'claim', 'sent_on'])
    .where('invoice_id', '=', id)
    .where('skipped', '=', false)
    .where('outdated', '=', false)
    .executeTakeFirst();
  const message = await ctx
    .from('invoice_notices')
    .innerJoin('outbox', 'outbox.id', 'message_id')
    .select(['channel', 'status', 'created_at', 'settled_at'])
    .where('invoice_id', '=', id)
    .where('status', '<>', 'cancelled')
    .$narrowType<{ status: 'waiting' | 'sent' | 'failed' }>()
    .executeTakeFirst();
  const returned = await ctx
    .from('returned_mail')
    .selectAll()
    .where('invoice_id', '=', id)
    .executeTakeFirst();
  return {
    data: {
      ...invoice,
      file: file ? { ...file, fetched_at: file.fetched_at?.toISOString() ?? null } : null,
      notice: message ? { ...message, at: (message.settled_at ?? message.created_at).toISOString() } : null,
      returned: returned ?? null,
    },
  };
});
